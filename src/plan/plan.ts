// Plans the mutants of a change, and accounts for every changed line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRules } from '../arid/index.js';
import { attachMarks } from '../feedback/attach.js';
import { learnedAdjustment } from '../feedback/ranking.js';
import type { Change, SkippedFile } from '../project/change.js';
import type { Project } from '../project/project.js';
import { Build } from './build/build.js';
import { type CheckedDraft, type Choice, choose } from './choice.js';
import { type Draft, type DraftLine, draftFile, type Offer } from './draft.js';
import { Idle } from './idle-lines.js';
import type { LineAccount, Plan, PlannedFile } from './mutant.js';
import { parseSource, UnreadableSource } from './parse.js';
import type { Ranking } from './ranking.js';

export interface PlanOptions extends Ranking {
  /** `all` gives every candidate of a line, best first. */
  readonly perLine?: 'one' | 'all';
}

export async function planChange(project: Project, change: Change, options: PlanOptions = {}): Promise<Plan> {
  const { perLine = 'one', seed, adjust = learnedAdjustment(project) } = options;
  const [rules, marks, ranking] = [await loadRules(project), attachMarks(project), { seed, adjust }];
  const build = new Build(project);
  const drafts: CheckedDraft[] = [];
  const skipped: SkippedFile[] = [...change.skipped];

  for (const file of change.files) {
    try {
      const parsed = parseSource(file.path, readFileSync(join(project.dir, file.path), 'utf8'));
      const checks = await build.checksOf(parsed);
      const typed = checks.compiler !== undefined;
      const most = perLine === 'one' && !typed && !checks.lint ? 1 : Number.POSITIVE_INFINITY;
      const policy = { rules, marks, ranking, typed, most, disposableData: project.config.disposableData };
      drafts.push({ draft: draftFile(parsed, file, policy), checks });
    } catch (error) {
      if (!(error instanceof UnreadableSource)) throw error;
      skipped.push({ path: file.path, kind: 'unreadable', reason: error.message });
    }
  }

  const choices = await choose(drafts, perLine);
  const files = drafts.map(({ draft }) => plannedFile(draft, choices));
  return { base: change.base, files, skipped, warnings: [...build.warnings] };
}

function plannedFile({ path, source, lines }: Draft, choices: ReadonlyMap<readonly Offer[], Choice>): PlannedFile {
  const choiceOf = (line: DraftLine): Choice | undefined =>
    line.kind === 'offered' ? choices.get(line.offers) : undefined;
  const offers = lines.flatMap((line) => (line.kind === 'offered' ? line.offers : []));
  return {
    path,
    source,
    mutants: lines.flatMap((line) => choiceOf(line)?.accepted ?? []),
    outlooks: new Map(offers.map(({ mutant, outlook }) => [mutant.id, outlook])),
    suppressed: lines.flatMap((line) =>
      line.kind === 'arid' ? [{ mutant: line.mutant, rule: line.rule, reason: line.reason }] : [],
    ),
    lines: lines.map((line) => accountOf(line, choiceOf(line))),
  };
}

function accountOf(draft: DraftLine, choice: Choice | undefined): LineAccount {
  const { line } = draft;
  if (draft.kind === 'nothing') return draft;
  if (draft.kind === 'arid') return { line, kind: 'arid', rule: draft.rule, reason: draft.reason };
  if (choice?.accepted.length) return { line, kind: 'mutated' };
  return choice?.rejected ? { line, kind: 'guarded' } : { line, kind: 'nothing', reason: Idle.unbreakable };
}
