// Takes one line's candidates through the marks, the rules and the checks of safety.
import { isBypass, isBypassBreak } from '../../operators/bypass.js';
import type { FileRules } from '../arid/index.js';
import type { Candidate } from '../candidates/candidates.js';
import { canSwitch } from '../instrument/placement.js';
import type { FileMarks } from '../marks/attach.js';
import type { LineAccount, Mutant, Priority, Protection, Suppression } from '../model/mutant.js';
import { rangeOf } from '../syntax/code/lines.js';
import type { Range, TypeCondition } from '../syntax/operator.js';
import type { ParsedSource } from '../syntax/parse.js';
import { Distance, type Edits } from './edits.js';
import { mayRunAtLoad } from './load-time.js';
import { NoMutant, type NoMutantReason } from './no-mutant.js';
import { changesNothing } from './pointless/equivalents.js';
import { isPointless } from './pointless/pointless.js';
import { priorityOf, type Ranking, rank } from './ranking.js';
import type { HarmOf } from './safety/safety.js';

export interface RankedMutant {
  readonly mutant: Mutant;
  readonly priority: Priority;
  readonly typeCondition?: TypeCondition<Range>;
}

type EmptyLine = Extract<LineAccount, { kind: 'held-back' | 'nothing' }>;

export interface OfferedLine {
  readonly line: number;
  readonly kind: 'offered';
  /** Best first. Each is checked only when it is asked for, since most lines need no second. */
  readonly offers: Iterator<RankedMutant>;
  /** How many of the offers that the build accepts are taken. */
  readonly wanted: number;
  /** What to say of the line if the offers run out before the build has seen one. */
  otherwise(): EmptyLine;
}

export type DraftLine =
  OfferedLine | EmptyLine | ({ readonly line: number; readonly kind: 'arid'; readonly mutant: Mutant } & Suppression);

export interface FileFacts {
  readonly parsed: ParsedSource;
  readonly edits: Edits;
  readonly rules: FileRules;
  readonly marks: FileMarks;
  readonly harmOf: HarmOf;
}

export interface LinePolicy {
  readonly ranking: Ranking;
  readonly perLine: 'one' | 'all';
  /** How many more mutants a line wants if it may run at load. */
  readonly fallbacks: number;
  /** The project's compiler or linter may reject a line's first choice. */
  readonly hasStaticChecker: boolean;
}

type Obstacle = Protection | 'arid' | 'pointless' | 'unswitchable';

/** A line whose best candidates all fail to build is not worth a search through thousands. */
const MAX_REJECTED = 12;

export function draftLine(
  line: number,
  candidates: readonly Candidate[],
  file: FileFacts,
  policy: LinePolicy,
): DraftLine {
  const ordered = rank(candidates, policy.ranking, file.edits.distanceOf);
  const { markedProductive, dismissed } = file.marks.onLine(ordered);
  if (dismissed && markedProductive.length === 0) return { line, kind: 'arid', ...dismissed };
  const ranked = distinct(dismissed ? markedProductive : [...new Set([...markedProductive, ...ordered])]);
  const best = ranked.find(({ typeCondition }) => !typeCondition) ?? (ranked[0] as Candidate);

  const arid = markedProductive.length === 0 ? aridLine(line, ranked, best, file) : undefined;
  // A safety switch is a check of the app's own, such as `if (env.SEND_MAIL)`. A rule may match it too, but a rule can be
  // turned off, and the line would still get no mutant. So it is reported as held back.
  const isSafetySwitch = arid?.rule.startsWith('switches/') && file.harmOf(best) === 'safety-switch';
  if (arid)
    return isSafetySwitch ? { line, kind: 'held-back', protects: 'safety-switch' } : { line, kind: 'arid', ...arid };

  const reason = markedProductive.length === 0 ? reasonToPassOver(ranked, file.edits) : undefined;
  if (reason) return { line, kind: 'nothing', reason };

  const obstacleTo = (candidate: Candidate): Obstacle | undefined => {
    const isProductive = markedProductive.includes(candidate);
    const plain = plainFormOf(candidate, candidates);
    if (!isProductive && suppressionOf(plain, file)) return 'arid';
    const harm = file.harmOf(plain);
    if (harm || (!isProductive && isPointless(plain))) return harm ?? 'pointless';
    return canSwitch(file.parsed, candidate.mutant) ? undefined : 'unswitchable';
  };
  const fallbacks = policy.fallbacks > 0 && mayRunAtLoad(best.nodePath) ? policy.fallbacks : 0;
  const wanted = policy.perLine === 'all' ? ranked.length : 1 + fallbacks;
  const obstacles = new Set<Obstacle>();
  function* offers(): Iterator<RankedMutant> {
    let room = wanted + (policy.hasStaticChecker ? MAX_REJECTED : 0);
    for (const candidate of ranked) {
      const obstacle = obstacleTo(candidate);
      if (obstacle) obstacles.add(obstacle);
      else yield offerOf(candidate, policy.ranking);
      if (!obstacle && !candidate.typeCondition && --room === 0) return;
    }
  }
  return { line, kind: 'offered', offers: offers(), wanted, otherwise: () => emptyLine(line, obstacles) };
}

/** An edit needs no mutant if no break touches it, or if the app does the same without it, as without a `.lean()`. */
function reasonToPassOver(candidates: readonly Candidate[], { distanceOf }: Edits): NoMutantReason | undefined {
  if (candidates.every((one) => distanceOf(one) === Distance.misses)) return NoMutant.untouched;
  const undoing = candidates.filter((one) => distanceOf(one) === Distance.undoes);
  return undoing.length > 0 && undoing.every(changesNothing) ? NoMutant.neutral : undefined;
}

function emptyLine(line: number, obstacles: ReadonlySet<Obstacle>): EmptyLine {
  const protects = (['rows', 'safety-switch'] as const).find((one) => obstacles.has(one));
  if (protects) return { line, kind: 'held-back', protects };
  const obstacle = (['unswitchable', 'pointless'] as const).find((one) => obstacles.has(one));
  return { line, kind: 'nothing', reason: NoMutant[obstacle ?? 'unbreakable'] };
}

/** A line is arid if rules suppress every break that is worth trying, or all that the author added to it. */
function aridLine(
  line: number,
  ranked: readonly Candidate[],
  best: Candidate,
  file: FileFacts,
): ({ mutant: Mutant } & Suppression) | undefined {
  const added = file.edits.addedTo(line).map((focus) => suppressionOf({ ...best, focus }, file));
  if (added[0] && added.every(Boolean)) return { mutant: best.mutant, ...added[0] };
  const certain = ranked.filter((one) => (!one.typeCondition && !isBypass(one.mutant)) || one === best);
  if (certain.some((candidate) => !suppressionOf(candidate, file) && !isPointless(candidate))) return undefined;
  const first = certain.find((candidate) => suppressionOf(candidate, file));
  return first && { mutant: first.mutant, ...(suppressionOf(first, file) as Suppression) };
}

/** A bypass, such as `Boolean(false) && save()`, stands in for a plain break, here removing `save()`. Rules look at that. */
function plainFormOf(candidate: Candidate, others: readonly Candidate[]): Candidate {
  if (!isBypassBreak(candidate.found)) return candidate;
  const { nodePath, description } = candidate.found.standsFor;
  const isPlainForm = ({ found }: Candidate): boolean =>
    found.nodePath === nodePath && found.description === description && !isBypassBreak(found);
  return others.find(isPlainForm) ?? candidate;
}

function suppressionOf({ focus, mutant }: Candidate, { rules }: FileFacts): Suppression | undefined {
  return rules.suppression({ range: focus, operator: mutant.operator, id: mutant.id });
}

/** Two operators can come to the same edit. The better ranked keeps it. */
function distinct(ranked: readonly Candidate[]): Candidate[] {
  const seen = new Set<string>();
  return ranked.filter(({ mutant: { range, replacement }, typeCondition }) => {
    const edit = `${range}:${replacement}`;
    const isNew = !seen.has(edit);
    if (!typeCondition) seen.add(edit);
    return isNew;
  });
}

function offerOf(candidate: Candidate, ranking: Ranking): RankedMutant {
  const { mutant, typeCondition } = candidate;
  const priority = priorityOf(candidate, ranking);
  if (!typeCondition) return { mutant, priority };
  const { typeOf, is, likely } = typeCondition;
  return {
    mutant,
    priority,
    typeCondition: { typeOf: rangeOf(typeOf), is: typeof is === 'string' ? is : rangeOf(is), likely },
  };
}
