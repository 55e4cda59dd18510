// Shows the rules that the marks teach, and writes them only as they were shown.
import { createHash } from 'node:crypto';
import type { Project } from '../../project/project.js';
import { type LearnedRules, learn, writeLearned } from '../learning/learned-rules.js';
import { RuleImpact } from '../learning/rule-impact.js';
import type { RulesAnswer } from './protocol.js';
import { describeChanges, rulesView } from './rules-view.js';

export class RulePreview {
  #impact: RuleImpact;

  constructor(private readonly project: Project) {
    this.#impact = new RuleImpact(project);
  }

  /** Measuring a rule against the whole app is slow, so the results are kept until this is called. */
  forgetCode(): void {
    this.#impact = new RuleImpact(this.project);
  }

  async current(): Promise<RulesAnswer> {
    return answerOf(await learn(this.project, this.#impact));
  }

  async write(seenVersion: string): Promise<RulesAnswer> {
    this.forgetCode();
    const learned = await learn(this.project, this.#impact);
    const answer = answerOf(learned);
    const changes = describeChanges(learned);
    if (answer.version !== seenVersion || !changes) {
      const refusal = 'Nothing was written: the marks or the code have changed. This is what they teach now.';
      return { ...answer, refusal };
    }
    await writeLearned(this.project, learned);
    return { ...(await this.current()), message: `Written: ${changes}. Commit .waylay/ to keep it.` };
  }
}

function answerOf(learned: LearnedRules): RulesAnswer {
  const html = String(rulesView(learned));
  const changes = describeChanges(learned);
  const summary = changes ? `Not written yet: ${changes}` : 'Nothing to write';
  return { summary, html, version: createHash('sha256').update(html).digest('hex') };
}
