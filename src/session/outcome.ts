// How a command that was cut short says so in its report.
import { Interrupted, isUntrusted } from '../base/errors.js';
import type { Outcome } from '../model/report.js';
import type { NotRun } from '../model/verdict.js';

export type EarlyOutcome = Extract<Outcome, { kind: 'interrupted' | 'untrusted' }>;

/** Bad input and bugs have no report, so those errors are thrown again. */
export function endingFromError(error: unknown): EarlyOutcome {
  if (error instanceof Interrupted) return { kind: 'interrupted' };
  if (isUntrusted(error)) return { kind: 'untrusted', cause: error.message, remedy: error.remedy };
  throw error;
}

/** Why the mutants with no verdict were not run. */
export function notRunCause(outcome: EarlyOutcome | undefined): NotRun['cause'] {
  return outcome?.kind ?? 'budget';
}
