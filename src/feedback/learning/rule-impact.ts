// Measures, over the whole app, what rules would silence.
import { setImmediate } from 'node:timers/promises';
import { applyRules, type Rules } from '../../arid/index.js';
import type { Rule } from '../../arid/rule.js';
import { groupBy } from '../../base/collections.js';
import { linesOf } from '../../base/text.js';
import type { Candidate } from '../../candidates/candidates.js';
import type { Mark } from '../../marks/mark.js';
import { candidatesIn, excerpt, lineOf, readSource, suppressionsIn } from '../../marks/sources.js';
import { rank } from '../../plan/ranking.js';
import { listAppFiles } from '../../project/changes.js';
import type { Project } from '../../project/project.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { applyDrafts } from './draft-rule.js';
import { type Example, examplesOf } from './evidence.js';

export interface SilencedLine {
  readonly file: string;
  readonly line: number;
  readonly code: string;
  /** The rule takes the line's mutant, but leaves it another. */
  readonly partly: boolean;
}

export interface Effect {
  readonly lines: SilencedLine[];
  /** Every candidate that the rule takes, shown or not. */
  readonly ids: Set<string>;
  /** Those of them that break a comparison or a choice. */
  readonly decisions: Set<string>;
}

/** A file, with the candidates that the standing rules leave. */
interface OpenFile {
  readonly parsed: ParsedSource;
  readonly free: readonly Candidate[];
}

const breaksDecision = /^(relational|negate-condition|other-branch)$/;
/** So much source is kept parsed for the next measurement. Its trees take about a hundred times as much. */
const maxKeptLength = 1_000_000;

/** It remembers what it has measured, so one serves for as long as the code and the standing rules stay. */
export class RuleImpact {
  /** The lines that have a mutant under the standing rules. Known once anything has been measured. */
  mutants = 0;
  readonly #effects = new Map<string, Effect>();
  readonly #examples = new Map<string, Example>();
  readonly #kept = new Map<string, OpenFile>();
  #keptLength = 0;

  constructor(private readonly project: Project) {}

  examplesOf(marks: readonly Mark[]): Example[] {
    const unknown = marks.filter(({ mutant }) => !this.#examples.has(mutant.id));
    for (const example of examplesOf(this.project, unknown)) this.#examples.set(example.mark.mutant.id, example);
    return marks.map((mark) => ({ ...(this.#examples.get(mark.mutant.id) as Example), mark }));
  }

  effectOf(rule: Rule): Effect {
    return this.#effects.get(keyOf(rule)) as Effect;
  }

  /** The event loop turns between files. */
  async measure(rules: readonly Rule[], standing: readonly Rule[]): Promise<void> {
    const { project } = this;
    const unknown = rules.filter((rule) => !this.#effects.has(keyOf(rule)));
    if (unknown.length === 0) return;
    const before = applyRules(project, standing);
    const tries = unknown.map((rule) => ({
      rule,
      alone: applyDrafts(project, [rule]),
      after: applyRules(project, [rule, ...standing]),
      effect: { lines: [], ids: new Set(), decisions: new Set() } as Effect,
    }));

    let mutants = 0;
    for (const file of await listAppFiles(project)) {
      await setImmediate();
      const open = this.#kept.get(file) ?? this.#open(file, before);
      if (!open) continue;
      const { parsed, free } = open;
      const byLine = groupBy(rank(free.filter(({ typeCondition }) => !typeCondition)), lineOf);
      const texts = linesOf(parsed.source);
      mutants += byLine.size;
      for (const { effect, after } of tries.filter(({ alone }) => free.some(suppressionsIn(alone, parsed)))) {
        const taken = new Set(free.filter(suppressionsIn(after, parsed)));
        for (const { mutant } of taken) {
          effect.ids.add(mutant.id);
          if (breaksDecision.test(mutant.operator)) effect.decisions.add(mutant.id);
        }
        for (const [line, ranked] of [...byLine].sort(([a], [b]) => a - b)) {
          const partly = ranked.some((candidate) => !taken.has(candidate));
          if (taken.has(ranked[0])) effect.lines.push({ file, line, code: excerpt(texts[line - 1] ?? ''), partly });
        }
      }
    }
    this.mutants = mutants;
    for (const { rule, effect } of tries) this.#effects.set(keyOf(rule), effect);
  }

  #open(file: string, standing: Rules): OpenFile | undefined {
    const parsed = readSource(this.project, file);
    if (!parsed) return undefined;
    const isArid = suppressionsIn(standing, parsed);
    const open = { parsed, free: candidatesIn(parsed).filter((candidate) => !isArid(candidate)) };
    this.#keptLength += parsed.source.length;
    if (this.#keptLength <= maxKeptLength) this.#kept.set(file, open);
    return open;
  }
}

function keyOf({ pattern, paths }: Rule): string {
  return JSON.stringify([pattern, paths]);
}
