// Puts a failure of the twin into the run of the journey that met it.
import type { Failure } from '../model/journey.js';
import { isInfrastructure, wasEndedFromOutside } from '../runners/infrastructure.js';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import type { Twin } from '../twin/twin.js';

const maxMessageLength = 4000;

/** A journey that failed because its server went down says so. */
export function withCrash(run: JourneyRun, crash: string | undefined, twin: Twin): JourneyRun {
  if (!run.failure) return run;
  const message = twin.asProject(run.failure.message).slice(0, maxMessageLength);
  if (!crash) return { ...run, failure: { ...run.failure, message } };
  const failure = { ...run.failure, how: 'crash', message: `${crash}\n${message}` } as const;
  return { ...run, status: isMachineFault(crash) ? 'infrastructure' : run.status, failure };
}

export function failedRun(journey: SuiteJourney, failure: Failure, ms: number): JourneyRun {
  return { journey, status: isMachineFault(failure.message) ? 'infrastructure' : 'failed', ms, tries: 1, failure };
}

function isMachineFault(ending: string): boolean {
  return isInfrastructure(ending) || wasEndedFromOutside(ending);
}
