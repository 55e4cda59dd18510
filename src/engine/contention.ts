// Slots that run side by side slow each other down, and may share something that the map did not show.
import type { Judgement } from '../judge/judge.js';
import type { SuiteMap } from '../mapping/map.js';
import { placeKey } from '../runners/runner.js';

/** True of an inconclusive verdict, and of a kill by a timeout that was not far above the step's usual time. */
export function mayBeContention({ verdict, trials }: Judgement, map: SuiteMap): boolean {
  if (verdict.kind !== 'killed') return verdict.kind === 'inconclusive';
  const waited = trials.find(({ journey, status }) => journey === verdict.journey && status === 'failed')?.ms ?? 0;
  const usual = map.journeys.find(({ journey }) => journey.id === verdict.journey);
  const stepMs = (verdict.step?.place && usual?.waits?.[placeKey(verdict.step.place)]) ?? usual?.ms ?? 0;
  return /time(?:d )?out|had not ended/i.test(verdict.message) && stepMs * 4 > waited;
}
