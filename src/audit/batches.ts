// Runs many journeys on one twin, each with a break of its own.
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../slot/sites.js';
import type { AuditedJourneys } from './audited-journeys.js';
import type { ObservedJourney, Observer } from './observer.js';
import type { Switch } from './reading/suite-code.js';

/** A journey, and the break to make in it. */
export interface SuiteTrial<Break extends Switch = Switch> {
  readonly journey: SuiteJourney;
  readonly on: Break;
}

/** Keeps each journey's trials in order. No batch holds a journey twice, or one that another of the batch needs. */
export function inBatches<T extends SuiteTrial>(
  trials: readonly T[],
  observer: Observer,
  audited: AuditedJourneys,
): T[][] {
  const batches: { trials: T[]; broken: Set<string>; needed: Set<string> }[] = [];
  const alone: T[][] = [];
  const needsOf = new Map<string, string[]>();
  for (const trial of trials) {
    const { journey, on } = trial;
    // A process that is not told which journey it is running can be given only one break.
    if (on.written || audited.coverageOf(on.site).realms.has('suite-hook')) {
      alone.push([trial]);
      continue;
    }
    const needs = needsOf.get(journey.id) ?? observer.withNeeds([journey]).map(({ id }) => id);
    needsOf.set(journey.id, needs);
    const batch = batches.find(
      ({ broken, needed }) => !needed.has(journey.id) && !needs.some((id) => broken.has(id)),
    ) ?? { trials: [], broken: new Set(), needed: new Set() };
    if (batch.trials.push(trial) === 1) batches.push(batch);
    batch.broken.add(journey.id);
    for (const id of needs) batch.needed.add(id);
  }
  return [...batches.map((batch) => batch.trials), ...alone];
}

/** By journey id. `site` is a mutant of the app to trial on as well. */
export async function runBatch(
  batch: readonly SuiteTrial[],
  observer: Observer,
  site?: Site,
): Promise<ReadonlyMap<string, ObservedJourney>> {
  if (batch.length === 0) return new Map();
  const suiteEdits = {
    byJourney: Object.fromEntries(batch.map(({ journey, on }) => [journey.id, on.site])),
    elsewhere: batch.length === 1 ? batch[0]?.on.site : undefined,
    texts: new Map(batch.flatMap(({ on }) => (on.written ? [on.written] : []))),
  };
  const journeys = batch.map(({ journey }) => journey);
  return (await observer.observe(journeys, { site: site?.id, suiteEdits })).seen;
}

/** With nothing else on the twin but what the journey needs in order to pass. */
export async function runAlone(trial: SuiteTrial, observer: Observer): Promise<ObservedJourney | undefined> {
  await observer.findNeeds(trial.journey);
  return (await runBatch([trial], observer)).get(trial.journey.id);
}
