// Works out what each changed line of one file could have, before the project's build has its say.
import type { Heeds } from '../arid/ignore-comments.js';
import type { Rules } from '../arid/index.js';
import type { Marks } from '../feedback/attach.js';
import { canSwitch } from '../instrument/placement.js';
import type { ChangedFile } from '../project/change.js';
import { type Candidate, findCandidates } from './candidates.js';
import { countWhile, Lines, rangeOf } from './code/lines.js';
import { reformattedLines } from './code/reformatting.js';
import { Idle, idleReasons } from './idle-lines.js';
import type { Mutant, Outlook, Suppression } from './mutant.js';
import type { Premise, Range } from './operator.js';
import { type ParsedSource, parseSource, UnreadableSource } from './parse.js';
import { outlookOf, type Ranking, rank } from './ranking.js';
import { endangersData } from './safety/fences.js';

/** A mutant on offer. It holds no syntax tree, so that a whole project's offers fit in memory. */
export interface Offer {
  readonly mutant: Mutant;
  readonly outlook: Outlook;
  readonly premise?: Premise<Range>;
}

export type DraftLine = { readonly line: number } & (
  | { readonly kind: 'offered'; readonly offers: readonly Offer[] }
  | ({ readonly kind: 'arid'; readonly mutant: Mutant } & Suppression)
  | { readonly kind: 'nothing'; readonly reason: string }
);

export interface Draft {
  readonly path: string;
  readonly source: string;
  readonly lines: readonly DraftLine[];
}

export interface Policy {
  readonly rules: Pick<Rules, 'inFile'>;
  readonly marks: Marks;
  readonly ranking: Ranking;
  readonly disposableData: boolean;
  /** The compiler reads this file. It can confirm premises, and it may reject a line's first choice. */
  readonly typed: boolean;
  /** No more than this many offers are needed for a line. */
  readonly most: number;
}

export function draftFile(parsed: ParsedSource, changed: ChangedFile, policy: Policy): Draft {
  const lines = new Lines(parsed.source).fromGit(changed.lines);
  const reformatted = onlyReformatted(parsed, changed.baseSource);
  const byLine = new Map(lines.filter((line) => !reformatted.has(line)).map((line) => [line, [] as Candidate[]]));
  for (const found of findCandidates(parsed, [...byLine.keys()])) {
    if (policy.typed || !found.premise) byLine.get(found.mutant.location.start.line)?.push(found);
  }
  const rules = policy.rules.inFile(parsed, heedsOf(changed, parsed.source));
  const marks = policy.marks.inFile(parsed);
  const idleReason = idleReasons(parsed);
  const isDangerous = policy.disposableData ? () => false : endangersData(parsed);
  const suppressionOf = ({ focus, mutant }: Candidate): Suppression | undefined =>
    rules.suppression({ range: focus, operator: mutant.operator, id: mutant.id });

  const draftLine = (line: number): DraftLine => {
    const candidates = byLine.get(line);
    if (!candidates) return { line, kind: 'nothing', reason: Idle.reformatted };
    const ordered = rank(candidates, policy.ranking);
    const { valued, dismissed } = marks.onLine(ordered);
    if (dismissed && valued.length === 0) return { line, kind: 'arid', ...dismissed };
    const ranked = distinct(dismissed ? valued : [...new Set([...valued, ...ordered])]);
    const best = ranked.find(({ premise }) => !premise) ?? ranked[0];
    if (!best) return { line, kind: 'nothing', reason: idleReason(line) };

    const free = ranked.filter((candidate) => valued.includes(candidate) || !suppressionOf(candidate));
    const suppression = free.every(({ premise }) => premise) ? suppressionOf(best) : undefined;
    if (suppression) return { line, kind: 'arid', mutant: best.mutant, ...suppression };

    const safe = free.filter(({ focus }) => !isDangerous(focus));
    if (safe.length === 0) return { line, kind: 'nothing', reason: Idle.destructive };
    const offers: Offer[] = [];
    for (const candidate of safe) {
      if (offers.length < policy.most && canSwitch(parsed, candidate.mutant))
        offers.push(offerOf(candidate, policy.ranking));
    }
    return offers.length > 0 ? { line, kind: 'offered', offers } : { line, kind: 'nothing', reason: Idle.static };
  };
  return { path: parsed.path, source: parsed.source, lines: lines.map(draftLine) };
}

/** `unheeded` counts lines as git does: only a line feed ends one. */
function heedsOf({ unheeded }: ChangedFile, source: string): Heeds | undefined {
  if (!unheeded) return undefined;
  const feeds = [...source.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => countWhile(feeds, (feed) => feed < offset) + 1;
  return ({ start = 0, end = 0 }) => {
    for (let line = lineAt(start); line <= lineAt(end); line++) if (unheeded.has(line)) return false;
    return true;
  };
}

/** Two operators can come to the same edit. The better ranked keeps it. */
function distinct(ranked: readonly Candidate[]): Candidate[] {
  const seen = new Set<string>();
  return ranked.filter(({ mutant: { range, replacement }, premise }) => {
    const edit = `${range}:${replacement}`;
    const isNew = !seen.has(edit);
    if (!premise) seen.add(edit);
    return isNew;
  });
}

function offerOf(candidate: Candidate, ranking: Ranking): Offer {
  const { mutant, premise } = candidate;
  const outlook = outlookOf(candidate, ranking);
  if (!premise) return { mutant, outlook };
  const { typeOf, is } = premise;
  return { mutant, outlook, premise: { typeOf: rangeOf(typeOf), is: typeof is === 'string' ? is : rangeOf(is) } };
}

function onlyReformatted(parsed: ParsedSource, baseSource: string | undefined): ReadonlySet<number> {
  if (baseSource === undefined) return new Set();
  try {
    return reformattedLines(parseSource(parsed.path, baseSource), parsed);
  } catch (error) {
    if (error instanceof UnreadableSource) return new Set();
    throw error;
  }
}
