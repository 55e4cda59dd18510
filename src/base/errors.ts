// The failures that waylay expects, and the exit status that each one means.

export const ExitStatus = { done: 0, gateFailed: 1, badInput: 2, untrusted: 3, bug: 70, interrupted: 130 } as const;

/** A cause and a remedy, shown without a stack. Any other error is a bug in waylay. */
export class WaylayError extends Error {
  override readonly name = 'WaylayError';

  constructor(
    message: string,
    readonly remedy: string,
    readonly exitStatus: typeof ExitStatus.badInput | typeof ExitStatus.untrusted = ExitStatus.badInput,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The user has ended the command, as with Ctrl-C. */
export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

/** The run cannot be trusted. Commands that write a report put that in it. */
export function isUntrusted(error: unknown): error is WaylayError {
  return error instanceof WaylayError && error.exitStatus === ExitStatus.untrusted;
}
