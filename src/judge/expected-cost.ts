// A rough guess at how long a mutant's verdict will take, by which a run orders its work and counts its slots.
import { sumBy } from '../base/collections.js';
import { withSetupAndTeardown } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import { costOf, predecessors, reaching, repeatable, restartMs } from '../slot/selection.js';
import { neverDiffered } from './first-journeys.js';
import type { JudgeInput } from './mutant-attempts.js';

const usualRepeats = 3;
const usualTimeoutMs = 5000;

/** Four endings count alike: it survives, or the first, the middle or the last journey that runs the line kills it. */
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
  const running = coverage.hitOutsideJourneys ? reached : reached.filter(({ id }) => coverage.journeys.has(id));
  const killers = [0, running.length >> 1, -1].flatMap((index) => running.at(index) ?? []);
  return (upTo(reached.at(-1)) + sumBy(killers, killMs)) / (1 + killers.length);
}
