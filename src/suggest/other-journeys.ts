// A run stops recording a survivor at the first journey that shows it. If that one takes no assertion, another may.
import type { Engine } from '../engine/engine.js';
import type { Difference } from '../model/difference.js';
import type { JudgedMutant } from '../model/report.js';
import { compareAll } from '../recording/compare.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import { passedRecordings } from '../slot/attempt.js';
import { trusted } from './controls.js';
import { mapFrom } from './coverage.js';

/** For one pass through the journeys that are recorded. */
const mostMs = 60_000;
const mostDifferences = 200;

export function differencesOf({ verdict }: JudgedMutant): Difference[] {
  return verdict.kind === 'survived' && verdict.difference
    ? [verdict.difference, ...(verdict.otherDifferences ?? [])]
    : [];
}

/** The ids of the journeys that reach its line, and of which the run reports no difference. */
export function unreportedJourneys(survivor: JudgedMutant): string[] {
  const reported = new Set(differencesOf(survivor).map(({ journey }) => journey));
  return survivor.reachedBy.filter((id) => !reported.has(id));
}

/** By mutant id. Two controls serve all the survivors, and each has one trial. */
export async function differencesElsewhere(
  engine: Engine,
  survivors: readonly JudgedMutant[],
): Promise<Map<string, Difference[]>> {
  const journeys = journeysToRecord(engine, survivors);
  const first = trusted(await engine.run({ journeys, record: 'passive' }));
  mapFrom(engine, first);
  const controls = [first, trusted(await engine.run({ journeys, record: 'passive' }))].map(passedRecordings);
  const found = new Map<string, Difference[]>();
  for (const survivor of survivors) {
    const site = engine.instrumented.sites.find(({ mutant }) => mutant.id === survivor.id)?.id;
    const wanted = new Set(unreportedJourneys(survivor));
    const trial = passedRecordings(await engine.run({ journeys, site, record: 'passive' }));
    const findings = compareAll(controls, [new Map([...trial].filter(([id]) => wanted.has(id)))]);
    found.set(
      survivor.id,
      findings.flatMap(({ difference, doubt }) => (doubt ? [] : difference)).slice(0, mostDifferences),
    );
  }
  return found;
}

function journeysToRecord({ history }: Engine, survivors: readonly JudgedMutant[]): Journeys {
  const wanted = new Set(survivors.flatMap(unreportedJourneys));
  let spent = 0;
  const affordable = history.map.journeys.flatMap(({ journey, standing, ms }) => {
    if (!wanted.has(journey.id) || standing !== 'sound' || spent > mostMs) return [];
    spent += ms;
    return journey;
  });
  return withSetupAndTeardown(history.suite, affordable);
}
