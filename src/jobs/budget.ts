// The signal that ends a job when its budget does.

/** `AbortSignal.timeout` will not do: Node 20 collects one that only `AbortSignal.any` holds, and it never fires. */
export function withBudget(signal: AbortSignal | undefined, ms: number | undefined): AbortSignal {
  const budget = new AbortController();
  if (ms !== undefined) setTimeout(() => budget.abort(), Math.max(0, Math.min(ms, 2 ** 31 - 1))).unref();
  return signal ? AbortSignal.any([budget.signal, signal]) : budget.signal;
}
