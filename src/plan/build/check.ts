// A question for the compiler about one or more mutants.
import type { Mutant } from '../../model/mutant.js';
import type { CopyOf, Variant } from './programs.js';

export interface Check {
  /** What has to be compiled for it. A variant that several checks share is compiled once. */
  readonly variants: readonly Variant[];
  /** A mutant of which it cannot tell gets a further check. */
  run(copyOf: CopyOf): (Answer | Check)[];
}

export interface Answer {
  readonly mutant: Mutant;
  readonly compiles: boolean;
}

export function isCheck(step: Answer | Check): step is Check {
  return 'run' in step;
}
