// Shows a job's progress, and lets Ctrl-C end it in good order.
import type { JourneyOptions } from '../jobs/workspace.js';
import { showProgress } from '../report/progress-line.js';

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function watch<T>(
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
