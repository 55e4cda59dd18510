// What `verify` finds: for each kill of the ledger, whether its journey still makes it.
import type { Kill } from '../../ledger/kill.js';
import type { Journey } from '../../model/journey.js';
import type { Mutant } from '../../model/mutant.js';
import type { Change } from '../../project/change.js';

/** A kill's mutant, as it stands in today's source. */
export interface Located {
  readonly mutant: Mutant;
  readonly source: string;
}

export type Loss = 'passes' | 'unreached' | 'skipped' | 'gone';

export type Replayed = { readonly kill: Kill } /** `renamedTo` is the same journey under its new name. */ & (
  | { readonly status: 'held'; readonly renamedTo?: Journey; readonly sequence?: readonly string[] }
  | ({ readonly status: 'lost'; readonly why: Loss } & Located)
  /** The line is gone, or has been rewritten. */
  | { readonly status: 'stale' }
  | { readonly status: 'unsure'; readonly detail: string }
);

export interface Verification {
  readonly base?: Change['base'];
  readonly replayed: readonly Replayed[];
  /** How many kills were not replayed, and why. */
  readonly left: { readonly untouched: number; readonly accepted: number; readonly otherRunners: number };
  /** The losses have been written to the ledger as accepted. */
  readonly accepted: boolean;
  readonly ms: number;
}
