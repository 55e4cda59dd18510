// The signals that end a command, whether the user interrupts it or its budget runs out.
import { addAbortListener } from 'node:events';
import { ExitStatus, Interrupted, WaylayError } from '../base/errors.js';

export interface Signals {
  readonly signal: AbortSignal;
  /**
   * For the first stages, such as planning, which have nothing to show until they are finished. They get a few seconds
   * however small the budget is, so that a run can still list what it did not try.
   */
  readonly setupSignal: AbortSignal;
}

const leastSetupMs = 15_000;

export function signalsFor(interruption: AbortSignal | undefined, budgetMs: number | undefined): Signals {
  const setupMs = budgetMs === undefined ? undefined : Math.max(budgetMs, leastSetupMs);
  return { signal: withBudget(interruption, budgetMs), setupSignal: withBudget(interruption, setupMs) };
}

/** Its reason is the error for the command to end with. */
export function withBudget(interruption: AbortSignal | undefined, ms: number | undefined): AbortSignal {
  const ended = new AbortController();
  const interrupt = (): void => ended.abort(new Interrupted('Interrupted.'));
  if (interruption?.aborted) interrupt();
  else if (interruption) addAbortListener(interruption, interrupt);
  const remedy = 'Give a larger --budget, or name fewer files.';
  const tooLate = new WaylayError('The budget ended before any mutant could be tried.', remedy, ExitStatus.untrusted);
  if (ms !== undefined) setTimeout(() => ended.abort(tooLate), Math.min(ms, 2 ** 31 - 1)).unref();
  return ended.signal;
}

export function wasInterrupted(signal: AbortSignal): boolean {
  return signal.reason instanceof Interrupted;
}
