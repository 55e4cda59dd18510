// The result of `suggest`.
import type { JudgedMutant } from '../model/report.js';
import type { Suggestion } from '../model/suggestion.js';
import type { Reason } from './reasons.js';

export interface Suggestions {
  /** Survivors that one assertion closes have the same lines. */
  readonly closed: readonly { readonly mutant: JudgedMutant; readonly suggestion: Suggestion }[];
  readonly left: readonly { readonly mutant: JudgedMutant; readonly reason: Reason }[];
  /** For `git apply`. Empty if no survivor is closed. */
  readonly patch: string;
  /** Whether the lines are now in the journeys. */
  readonly written: boolean;
}
