// Chooses each line's mutants: the best ranked of those that the project's build accepts.
import { type Checks, rejectedByBuild } from './build/build.js';
import type { Draft, Offer } from './draft.js';
import type { Mutant } from './mutant.js';

export interface CheckedDraft {
  readonly draft: Draft;
  readonly checks: Checks;
}

/** What became of a line's offers. A line with neither has only offers whose premises are false. */
export interface Choice {
  readonly accepted: Mutant[];
  rejected: number;
}

/** How many of a line's offers each round tries. Most first choices pass, and every round has a fixed cost. */
const ROUNDS = [1, 3, Number.POSITIVE_INFINITY];

export async function choose(
  drafts: readonly CheckedDraft[],
  perLine: 'one' | 'all',
): Promise<Map<readonly Offer[], Choice>> {
  const isSound = premisesOf(drafts);
  const files = drafts.map(({ draft, checks }) => ({
    subject: { ...checks, source: draft.source },
    lines: draft.lines.flatMap((line) => {
      if (line.kind !== 'offered') return [];
      const waiting = line.offers.filter((offer) => isSound(checks, offer)).map(({ mutant }) => mutant);
      return [{ offers: line.offers, waiting, choice: { accepted: [], rejected: 0 } as Choice }];
    }),
  }));

  for (const count of perLine === 'one' ? ROUNDS : ROUNDS.slice(-1)) {
    const tries = files.map(({ subject, lines }) => ({
      subject,
      lines: lines
        .filter(({ choice }) => choice.accepted.length === 0)
        .map(({ choice, waiting }) => ({ choice, mutants: waiting.splice(0, count) })),
    }));
    const rejected = await rejectedByBuild(
      tries.map(({ subject, lines }) => ({ ...subject, mutants: lines.flatMap(({ mutants }) => mutants) })),
    );
    for (const { choice, mutants } of tries.flatMap(({ lines }) => lines)) {
      const passed = mutants.filter((mutant) => !rejected.has(mutant));
      choice.accepted.push(...(perLine === 'one' ? passed.slice(0, 1) : passed));
      choice.rejected += mutants.length - passed.length;
    }
  }
  return new Map(files.flatMap(({ lines }) => lines.map(({ offers, choice }) => [offers, choice])));
}

function premisesOf(drafts: readonly CheckedDraft[]): (checks: Checks, offer: Offer) => boolean {
  const tests = new Map<Checks['compiler'], ReturnType<NonNullable<Checks['compiler']>['premisesOf']>>();
  return ({ compiler, path }, { premise }) => {
    if (!premise || !compiler) return !premise;
    const files = (): { path: string; source: string }[] =>
      drafts
        .filter(({ checks }) => checks.compiler === compiler)
        .map(({ checks, draft }) => ({ path: checks.path, source: draft.source }));
    const test = tests.get(compiler) ?? compiler.premisesOf(files());
    tests.set(compiler, test);
    return test(path, premise);
  };
}
