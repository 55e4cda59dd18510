// Shows a job's progress, and lets Ctrl-C end it in good order.

import { showProgress } from '../report/progress-line.js';
import type { JourneyOptions } from '../session/session.js';

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function withProgress<T>(
  job: (hooks: Required<Pick<JourneyOptions, 'signal' | 'onProgress'>>) => Promise<T>,
): Promise<T> {
  const progress = showProgress(process.stderr);
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of signals) process.on(signal, interrupt);
  try {
    return await job({ signal: interruption.signal, onProgress: (event) => progress.update(event) });
  } finally {
    progress.stop();
    for (const signal of signals) process.off(signal, interrupt);
  }
}
