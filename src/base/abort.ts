// Ends work when a signal fires, by throwing the signal's reason.
import { addAbortListener } from 'node:events';
import { setImmediate } from 'node:timers/promises';

/** Settles as `work` does, or rejects as soon as the signal fires. The work itself goes on. */
export function orAbort<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** For long loops that never wait: timers and Ctrl-C can only fire the signal while the event loop has a turn. */
export async function checkAbort(signal: AbortSignal): Promise<void> {
  await setImmediate();
  signal.throwIfAborted();
}
