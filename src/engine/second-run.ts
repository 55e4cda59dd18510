// A suite that leaves data in a store which is not put back would fail every trial's control. This finds that out once.
import { ExitStatus, WaylayError } from '../base/errors.js';
import { countSpared } from '../mapping/map.js';
import type { MappingResult } from '../mapping/map-suite.js';
import { journeyName } from '../model/journey.js';
import type { Config } from '../project/config-schema.js';
import type { JourneyRun } from '../runners/runner.js';
import type { Attempt } from '../slot/attempt.js';
import type { RunOnceRequest } from '../slot/run-once.js';
import { usedOutside } from './parallel.js';

/** Runs the suite again if it uses a service of which the slot has no copy. */
export async function assertPassesAgain(
  { map, declaredPorts }: MappingResult,
  { reset }: Config,
  run: (request: RunOnceRequest) => Promise<Attempt>,
): Promise<void> {
  const service = usedOutside(map.environment).find(({ port }) => port && !declaredPorts.includes(port));
  // A stored map comes from an earlier run, which got past this.
  if (!service || countSpared(map) > 0) return;
  const sound = map.journeys.filter(({ standing }) => standing === 'sound').map(({ journey }) => journey.id);
  async function failing(among: readonly string[]): Promise<JourneyRun[]> {
    const { runs } = await run({ journeys: 'all' });
    return runs.filter(({ journey, status }) => status === 'failed' && among.includes(journey.id));
  }
  // One failure may be chance, which the trials can cope with.
  const once = await failing(sound);
  const [twice] = once.length > 0 ? await failing(once.map(({ journey }) => journey.id)) : [];
  if (!twice) return;
  throw new WaylayError(
    `The suite cannot pass twice in a row: "${journeyName(twice.journey)}" passed, and then failed twice with no mutant on. It uses ${service.what}, of which the twin has no copy.`,
    reset
      ? 'Make "reset" in waylay.config put back all that the journeys change there.'
      : 'Name a command that puts its data back as "reset" in waylay.config.',
    ExitStatus.untrusted,
  );
}
