// Chooses each line's mutants: the best ranked of those that the project's build accepts.
import { isBypass } from '../../operators/bypass.js';
import { type FileCheckers, rejectedByBuild } from './build/build.js';
import type { Draft } from './draft.js';
import type { DraftLine, RankedMutant } from './draft-line.js';

export interface CheckedDraft {
  readonly draft: Draft;
  readonly checkers: FileCheckers;
}

/** What became of a line's candidates. A line with neither had none to try. */
export interface Choice {
  readonly accepted: RankedMutant[];
  rejected: number;
}

export async function choose(
  drafts: readonly CheckedDraft[],
  onStep: (message: string) => void,
): Promise<Map<DraftLine, Choice>> {
  const files = drafts.map(({ draft, checkers }) => ({
    subject: checkers,
    lines: draft.lines.flatMap((line) =>
      line.kind === 'offered' ? [{ line, choice: { accepted: [], rejected: 0 } as Choice }] : [],
    ),
  }));
  const take = (waiting: Iterator<RankedMutant>, count: number, checkers: FileCheckers): RankedMutant[] => {
    const taken: RankedMutant[] = [];
    while (taken.length < count) {
      const { done, value } = waiting.next();
      if (done) break;
      if (meetsCondition(checkers, value)) taken.push(value);
    }
    return taken;
  };

  // Each round tries only as many candidates as a line still wants.
  for (;;) {
    const tries = files.map(({ subject, lines }) => ({
      subject,
      lines: lines
        .filter(({ line, choice }) => choice.accepted.length < line.wanted)
        .map((one) => ({
          ...one,
          offers: take(one.line.offers, one.line.wanted - one.choice.accepted.length, subject),
        })),
    }));
    const subjects = tries.map(({ subject, lines }) => ({
      ...subject,
      mutants: lines.flatMap(({ offers }) => offers.map(({ mutant }) => mutant)),
    }));
    const waiting = subjects.filter(({ mutants }) => mutants.length > 0);
    if (waiting.length === 0) break;
    const rejected = await rejectedByBuild(waiting, onStep);
    for (const { choice, offers } of tries.flatMap(({ lines }) => lines)) {
      const passed = offers.filter(({ mutant }) => !rejected.has(mutant));
      // A bypass repeats another break, so it is only for a line that would have none.
      const fresh = passed.filter(({ mutant }, index) => !isBypass(mutant) || choice.accepted.length + index === 0);
      choice.accepted.push(...fresh);
      choice.rejected += offers.length - passed.length;
    }
  }
  return new Map(files.flatMap(({ lines }) => lines.map(({ line, choice }) => [line, choice])));
}

/** The compiler is asked about a candidate only once that candidate's turn has come. */
function meetsCondition({ compiler, path }: FileCheckers, { typeCondition }: RankedMutant): boolean {
  return !typeCondition || Boolean(compiler?.meets(path, typeCondition));
}
