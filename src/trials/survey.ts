import type { Arrangement } from '../twin/arrangement.js';
import { type Attempt, wentWrong } from './attempt.js';
import { firstRun } from './first-run.js';
import { type KnownMap, type SuiteMap, settleMap, withKnown } from './map.js';
import type { Progress } from './progress.js';
import { explainStartFailure, refuseRedSuite } from './refusals.js';
import type { Slot } from './slot.js';

export interface Survey {
  readonly map: SuiteMap;
  readonly arrangement: Arrangement;
  /** The ports at which the twin is expected. */
  readonly declaredPorts: readonly number[];
  /** About how long another slot would take to be ready. */
  readonly setUpMs: number;
  readonly warnings: readonly string[];
}

export interface SurveyRequest {
  readonly known?: KnownMap;
  /** Map with as many workers as the suite itself uses. */
  readonly abreast?: boolean;
}

export async function survey(
  slot: Slot,
  tell: (progress: Progress) => void,
  { known, abreast }: SurveyRequest = {},
): Promise<Survey> {
  const began = performance.now();
  const omit = known && { suite: known.journeys.map(({ journey }) => journey), spared: known.spared };
  const first = await firstRun(slot, tell, { omit, abreast });
  const { width = 1 } = first;
  // Journeys may have got in each other's way, which is no fault of theirs once they run one at a time.
  if (width > 1 && (first.crash || first.runs.some((run) => wentWrong(run) || run.tries > 1))) {
    tell({ kind: 'note', message: `A journey failed with ${width} workers, so the suite is mapped again with one.` });
    return survey(slot, tell, { known });
  }
  if (width > 1) tell({ kind: 'note', message: `Mapped with ${width} workers, as the suite runs.` });
  const isPartial = (first.listed?.length ?? 0) > first.runs.length;
  if (known && isPartial && !standsAlone(first, known)) return survey(slot, tell, { abreast });
  const journeysMs = first.runs.reduce((sum, { ms }) => sum + ms, 0) / width;
  const setUpMs = performance.now() - began - journeysMs;
  if (first.startFailure) throw await explainStartFailure(first.startFailure, slot);
  const settled = await settleMap(first, (request) => slot.attempt(request));
  const map = known && isPartial ? withKnown(settled, first.listed ?? [], known) : settled;
  refuseRedSuite(map);
  return {
    map,
    arrangement: slot.arrangement,
    declaredPorts: slot.declaredPorts,
    setUpMs,
    warnings: [...slot.twin.warnings],
  };
}

/** A journey that fails in a part of the suite, and did not in the whole, may only lack one that was left out. */
function standsAlone({ runs }: Attempt, { journeys }: KnownMap): boolean {
  const failing = journeys.filter(({ standing }) => standing === 'known-failure' || standing === 'broken-by-waylay');
  const failed = new Set(failing.map(({ journey }) => journey.id));
  return runs.length > 0 && runs.filter(wentWrong).every(({ journey }) => failed.has(journey.id));
}
