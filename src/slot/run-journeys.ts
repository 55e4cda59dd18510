// Hands an attempt's journeys to their suites' runners, one suite after another.
import type { JourneyRun, RunnerSession, RunRequest, SuiteJourney } from '../runners/runner.js';
import { type AttemptRequest, wentWrong } from './attempt.js';
import type { AttemptMonitor } from './attempt-monitor.js';
import { failedRun } from './failures.js';

/** Adds to `runs` and `listed` as it goes, so that they are kept if a suite's set-up throws. */
export async function runJourneys(
  sessions: readonly RunnerSession[],
  request: AttemptRequest & Pick<RunRequest, 'keepsState'>,
  monitor: AttemptMonitor,
  runs: JourneyRun[],
  listed: SuiteJourney[],
): Promise<void> {
  const { journeys, goesOn, repeatTimeout, parallel, skippable, keepsState, onProgress } = request;
  let goOn = true;
  let total = 0;
  function onRun(run: JourneyRun): boolean {
    monitor.look();
    monitor.collector.placeJourney(run.journey.id, run.journey.file);
    runs.push(run);
    onProgress?.(runs.length, Math.max(total, runs.length));
    goOn &&= !wentWrong(run) || (goesOn?.(run) ?? false);
    return goOn;
  }
  for (const suite of new Set(journeys === 'all' ? sessions.keys() : journeys.map(({ suite = 0 }) => suite))) {
    const own = journeys === 'all' ? journeys : journeys.filter((journey) => (journey.suite ?? 0) === suite);
    await sessions[suite]?.run({
      journeys: own,
      repeatTimeout,
      parallel,
      keepsState,
      skippable: skippable && { ...skippable, suite: skippable.suite.filter((journey) => journey.suite === suite) },
      onList: (all) => listed.push(...all.map((journey) => ({ ...journey, suite }))),
      signal: monitor.signal,
      onTotal: (count) => {
        total += count;
      },
      onRun: (run) => !monitor.signal.aborted && onRun({ ...run, journey: { ...run.journey, suite } }),
    });
    if (!goOn || monitor.signal.aborted) break;
  }
  if (!monitor.signal.aborted || journeys === 'all' || !goOn) return;
  const waiting = journeys.filter(({ id }) => !runs.some(({ journey }) => journey.id === id));
  const stuck = waiting.find(({ id }) => monitor.collector.running.includes(id)) ?? waiting[0];
  if (stuck)
    runs.push(
      failedRun(
        stuck,
        { how: 'hang', message: monitor.signal.reason, step: monitor.collector.step },
        monitor.msSinceBoundary,
      ),
    );
}
