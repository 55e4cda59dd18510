// Reads the events in which AVA tells of a failure.
import type { Problem } from '../hosted/protocol.cjs';

export interface StateChange {
  readonly type: string;
  readonly title?: string;
  readonly nonZeroExitCode?: number;
  readonly signal?: string;
  readonly stack?: string;
  readonly err?: {
    readonly message?: string;
    readonly stack?: string;
    readonly formattedError?: string;
    readonly formattedDetails?: readonly { readonly label: string; readonly formatted: string }[];
  };
}

function describe({ type, err, nonZeroExitCode, signal }: StateChange): string {
  if (type === 'timeout') return 'Timed out while running tests.';
  if (nonZeroExitCode) return `The test file ended with status ${nonZeroExitCode}.`;
  if (signal) return `The test file was ended by ${signal}.`;
  const details = err?.formattedDetails?.map(({ label, formatted }) => `${label}\n${formatted}`) ?? [];
  return [err?.message, err?.formattedError, ...details].filter(Boolean).join('\n') || `AVA reports ${type}.`;
}

export function problemIn(changes: readonly StateChange[]): Problem {
  return {
    message: changes.map(describe).join('\n') || 'AVA failed the file.',
    stack: changes.map(({ err, stack }) => err?.stack ?? stack).join('\n'),
  };
}
