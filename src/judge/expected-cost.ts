// A rough guess at how long a mutant's verdict will take, by which a run orders its work and counts its slots.
import { withSetupAndTeardown } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import { costOf, predecessors, reaching, repeatable, restartMs } from '../slot/selection.js';
import { neverDiffered } from './first-journeys.js';
import type { JudgeInput } from './mutant-attempts.js';

const usualRepeats = 3;
const usualTimeoutMs = 5000;
/** The later ones that run the line add little to the sum. */
const likelyKillers = 4;

/** Each journey that runs the line is taken to have an even chance of killing the mutant. */
export function expectedMs(input: JudgeInput): number {
  const { suite, suiteOrder, coverage, sharedState, usualTimes } = input;
  const reached = reaching(suite, coverage);
  const upTo = (last: SuiteJourney | undefined): number =>
    restartMs +
    costOf(usualTimes, withSetupAndTeardown(suite, reached.slice(0, reached.indexOf(last as SuiteJourney) + 1)));
  if (neverDiffered(input)) return upTo(reached[0]);

  function killMs(killer: SuiteJourney): number {
    // A journey that takes only milliseconds does not wait before it fails.
    const waitMs = Math.min(usualTimeoutMs, 10 * costOf(usualTimes, [killer]));
    const inOrderMs = restartMs + costOf(usualTimes, predecessors(suiteOrder, killer, sharedState));
    return upTo(killer) + waitMs + usualRepeats * costOf(usualTimes, repeatable(suite, killer)) + inOrderMs;
  }
  const killers = reached.filter(({ id }) => coverage.journeys.has(id)).slice(0, likelyKillers);
  return killers.reduceRight((laterMs, killer) => (killMs(killer) + laterMs) / 2, upTo(reached.at(-1)));
}
