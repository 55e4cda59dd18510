// Measures, over the whole app, what rules would silence.
import { setImmediate } from 'node:timers/promises';
import { applyRules, type Rules } from '../../arid/index.js';
import type { Rule } from '../../arid/rule.js';
import type { Candidate } from '../../plan/candidates.js';
import type { ParsedSource } from '../../plan/parse.js';
import { rank } from '../../plan/ranking.js';
import { listAppFiles } from '../../project/changes.js';
import type { Project } from '../../project/project.js';
import { linesOf } from '../../report/diff.js';
import { groupBy } from '../../report/tally.js';
import type { Mark } from '../mark.js';
import { candidatesIn, excerpt, lineOf, readSource, suppressionsIn } from '../sources.js';
import { applyDrafts } from './draft-rule.js';
import { type Witness, witnessesOf } from './evidence.js';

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
}

/** A file, with the candidates that the standing rules leave. */
interface Surveyed {
  readonly parsed: ParsedSource;
  readonly free: readonly Candidate[];
}

/** So much source is kept parsed for the next measurement. Its trees take about a hundred times as much. */
const maxKeptLength = 1_000_000;

/** It remembers what it has measured, so one census serves for as long as the code and the standing rules stay. */
export class Census {
  /** The lines that have a mutant under the standing rules. Known once anything has been measured. */
  mutants = 0;
  readonly #effects = new Map<string, Effect>();
  readonly #witnesses = new Map<string, Witness>();
  readonly #kept = new Map<string, Surveyed>();
  #keptLength = 0;

  constructor(private readonly project: Project) {}

  witnessesOf(marks: readonly Mark[]): Witness[] {
    const unknown = marks.filter(({ mutant }) => !this.#witnesses.has(mutant.id));
    for (const witness of witnessesOf(this.project, unknown)) this.#witnesses.set(witness.mark.mutant.id, witness);
    return marks.map((mark) => ({ ...(this.#witnesses.get(mark.mutant.id) as Witness), mark }));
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
      effect: { lines: [], ids: new Set() } as Effect,
    }));

    let mutants = 0;
    for (const file of await listAppFiles(project)) {
      await setImmediate();
      const surveyed = this.#kept.get(file) ?? this.#survey(file, before);
      if (!surveyed) continue;
      const { parsed, free } = surveyed;
      const byLine = groupBy(rank(free.filter(({ premise }) => !premise)), lineOf);
      const texts = linesOf(parsed.source);
      mutants += byLine.size;
      for (const { effect, after } of tries.filter(({ alone }) => free.some(suppressionsIn(alone, parsed)))) {
        const taken = new Set(free.filter(suppressionsIn(after, parsed)));
        for (const { mutant } of taken) effect.ids.add(mutant.id);
        for (const [line, ranked] of [...byLine].sort(([a], [b]) => a - b)) {
          const partly = ranked.some((candidate) => !taken.has(candidate));
          if (taken.has(ranked[0])) effect.lines.push({ file, line, code: excerpt(texts[line - 1] ?? ''), partly });
        }
      }
    }
    this.mutants = mutants;
    for (const { rule, effect } of tries) this.#effects.set(keyOf(rule), effect);
  }

  #survey(file: string, standing: Rules): Surveyed | undefined {
    const parsed = readSource(this.project, file);
    if (!parsed) return undefined;
    const isArid = suppressionsIn(standing, parsed);
    const surveyed = { parsed, free: candidatesIn(parsed).filter((candidate) => !isArid(candidate)) };
    this.#keptLength += parsed.source.length;
    if (this.#keptLength <= maxKeptLength) this.#kept.set(file, surveyed);
    return surveyed;
  }
}

function keyOf({ pattern, paths }: Rule): string {
  return JSON.stringify([pattern, paths]);
}
