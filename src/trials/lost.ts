// Journeys that pass for the user, but could not be run for the map. Nothing survives until they have had their turn.
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { wentWrong } from './attempt.js';
import { Impasse, type Inquiry } from './inquiry.js';
import type { MappedJourney, SuiteMap } from './map.js';
import { complete } from './selection.js';
import type { Inconclusive } from './verdict.js';

export interface Lost {
  readonly journeys: readonly [MappedJourney, ...MappedJourney[]];
  /** Those, with all that must run before and after them. */
  readonly toRun: readonly SuiteJourney[];
}

export function isLost({ standing }: Pick<MappedJourney, 'standing'>): boolean {
  return standing === 'broken-by-waylay' || standing === 'infrastructure';
}

export function lostIn({ journeys }: SuiteMap): Lost | undefined {
  const [first, ...others] = journeys.filter(isLost);
  if (!first) return undefined;
  const bare = (some: readonly MappedJourney[]): SuiteJourney[] => some.map(({ journey }) => journey);
  return { journeys: [first, ...others], toRun: complete(bare(journeys), bare([first, ...others])) };
}

/** Why a pass of all the other journeys proves nothing. */
export function gapLeftBy({ journey, standing }: MappedJourney): Inconclusive {
  return {
    kind: 'inconclusive',
    cause: standing === 'infrastructure' ? 'infrastructure' : 'instrumentation',
    detail: `"${journey.titlePath.join(' › ')}" could not be run, and might have killed it.`,
  };
}

const tries = 2;

/**
 * Runs them with the mutant written into the plain source, and throws `Impasse` unless they pass. A failure there is no
 * kill, since no probe says that the mutant ran: a test of the bundle's size fails for any longer line.
 */
export async function passLostJourneys(inquiry: Inquiry): Promise<void> {
  const { lost } = inquiry.brief;
  if (!lost) return;
  let failed: JourneyRun | undefined;
  for (let tried = 0; tried < tries; tried++) {
    const { runs } = await inquiry.withoutProbes(lost.toRun);
    const passed = new Set(runs.flatMap(({ journey, status }) => (status === 'passed' ? journey.id : [])));
    if (!runs.some(wentWrong) && lost.journeys.every(({ journey }) => passed.has(journey.id))) return;
    failed = runs.find(({ status }) => status === 'failed');
  }
  const { cause, detail } = gapLeftBy(lost.journeys[0]);
  const title = failed?.journey.titlePath.join(' › ');
  const failure = `"${title}" fails with the mutant written into the plain source, where no probe shows that it ran.`;
  throw new Impasse(cause, failed ? failure : detail);
}
