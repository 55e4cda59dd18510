// Makes the map on one slot, from a run of the suite with no mutant on.
import { WaylayError } from '../base/errors.js';
import type { Progress } from '../model/progress.js';
import { withPrerequisites } from '../runners/dependencies.js';
import { type Attempt, wentWrong } from '../slot/attempt.js';
import type { Slot } from '../slot/slot.js';
import type { StartupPlan } from '../twin/startup-plan.js';
import { classifyJourneys } from './classify-journeys.js';
import { firstRun } from './first-run.js';
import { type KnownMap, reachedHosts, type SuiteMap, withKnown } from './map.js';
import { keepMapRecordings } from './map-recordings.js';
import { explainStartFailure, refuseRedSuite } from './refusals.js';
import { sharesState } from './shared-state.js';

export interface MappingResult {
  readonly map: SuiteMap;
  readonly startup: StartupPlan;
  /** The ports at which the twin is expected. */
  readonly declaredPorts: readonly number[];
  /** How much of the time went on running journeys, and not on getting the twin ready for the first. */
  readonly journeysMs: number;
  readonly warnings: readonly string[];
}

export interface MappingRequest {
  readonly known?: KnownMap;
  /** Map with as many workers as the suite itself uses. */
  readonly parallel?: boolean;
}

export async function mapSuite(
  slot: Slot,
  tell: (progress: Progress) => void,
  { known, parallel }: MappingRequest = {},
): Promise<MappingResult> {
  const skippable = known && { suite: known.journeys.map(({ journey }) => journey), ids: known.skippable };
  const record = slot.setup.explains ? 'passive' : undefined;
  const first = await firstRun(slot, tell, { skippable, parallel, record });
  const { width = 1 } = first;
  const alone = width > 1 && !wasUnsteady(first) ? await runFailedFilesAlone(first, slot) : undefined;
  if (width > 1 && mayHaveCollided(first, alone)) {
    tell({ kind: 'note', message: `A journey failed with ${width} workers, so the suite is mapped again with one.` });
    return mapSuite(slot, tell, { known });
  }
  if (width > 1) tell({ kind: 'note', message: `Mapped with ${width} workers, as the suite runs.` });
  const isPartial = (first.listed?.length ?? 0) > first.runs.length;
  if (known && isPartial && !hasNoNewFailures(first, known)) return mapSuite(slot, tell, { parallel });
  if (first.startFailure) throw await explainStartFailure(first.startFailure, slot);
  const classified = await classifyJourneys(first, alone, (request) => slot.attempt(request));
  const own = { ...classified, sharedState: slot.servers.length > 0 || sharesState(first) };
  const map = known && isPartial ? withKnown(own, first.listed ?? [], known) : own;
  refuseRedSuite(map);
  // A journey that the stored map spared may yet run, ahead of a killer.
  slot.addReachedHosts(reachedHosts(map));
  keepMapRecordings(slot.setup.runDir, first);
  return {
    map,
    startup: slot.startup,
    declaredPorts: slot.declaredPorts,
    journeysMs: first.firstJourneyAt ? performance.now() - first.firstJourneyAt : 0,
    warnings: [...slot.twin.warnings],
  };
}

function wasUnsteady({ runs, crash }: Attempt): boolean {
  return Boolean(crash) || runs.some((run) => run.tries > 1 && !wentWrong(run));
}

async function runFailedFilesAlone({ runs }: Attempt, slot: Slot): Promise<Attempt | undefined> {
  const files = new Set(runs.filter(wentWrong).map(({ journey }) => journey.file));
  if (files.size === 0) return undefined;
  const suite = runs.map(({ journey }) => journey);
  const inThoseFiles = suite.filter(({ file }) => files.has(file));
  return slot.attempt({ journeys: withPrerequisites(suite, inThoseFiles), start: 'cold', goesOn: () => true });
}

/**
 * Journeys that ran side by side may have got in each other's way, which is no fault of theirs. That is ruled out if
 * they fail again when their files run `alone`.
 */
function mayHaveCollided(first: Attempt, alone: Attempt | undefined): boolean {
  const failedAgain = new Set(alone?.runs.filter(wentWrong).map(({ journey }) => journey.id));
  return wasUnsteady(first) || first.runs.some((run) => wentWrong(run) && !failedAgain.has(run.journey.id));
}

/** Compared with the stored map. A journey that newly fails in this partial run may only need one that was left out. */
function hasNoNewFailures({ runs }: Attempt, { journeys }: KnownMap): boolean {
  const failing = journeys.filter(({ standing }) => standing === 'known-failure' || standing === 'broken-by-waylay');
  const failed = new Set(failing.map(({ journey }) => journey.id));
  return runs.length > 0 && runs.filter(wentWrong).every(({ journey }) => failed.has(journey.id));
}

/** The error of a map's run for which the runner had no journey, or only skipped ones. */
export function isEmptySuite(error: unknown): boolean {
  const empty = /No tests found|ran no journey|Every journey of the suite is skipped/i;
  return error instanceof WaylayError && empty.test(error.message);
}
