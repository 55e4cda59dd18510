// A plan: the mutants of a change, and an account of every changed line.
import { printable } from '../base/text.js';
import type { Change, SkippedFile } from '../project/change.js';

/** Lines and columns start at 1, and columns count UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** One deliberate break of one line. Writing `replacement` over `location` gives the mutated program. */
export interface Mutant {
  /** Survives reformatting, and edits elsewhere in the file. */
  readonly id: string;
  readonly file: string;
  /** The end is exclusive. The mutant belongs to the line on which it starts. */
  readonly location: { readonly start: Position; readonly end: Position };
  /** The same span, as offsets into the file's source. */
  readonly range: readonly [start: number, end: number];
  readonly operator: string;
  /** What changes, in a few words. */
  readonly description: string;
  readonly original: string;
  readonly replacement: string;
}

/** Why a line is arid: a rule, an ignore comment or a mark. */
export interface Suppression {
  readonly rule: string;
  readonly reason: string;
}

/** What a held-back line protects: a safety switch of the app, or the choice of the rows that are updated or deleted. */
export type Protection = 'safety-switch' | 'rows';

export type LineAccount = { readonly line: number } & (
  | { readonly kind: 'mutated' }
  | ({ readonly kind: 'arid' } & Suppression)
  /** The compiler guards the line: it rejects every candidate. */
  | { readonly kind: 'guarded' }
  /** Every candidate could do harm. */
  | { readonly kind: 'held-back'; readonly protects: Protection }
  | { readonly kind: 'nothing'; readonly reason: string }
);

/** What the planner expects of a mutant. */
export interface Priority {
  /** Its tier, after what the project's marks have taught. 0 is the most telling. */
  readonly rank: number;
  /** It lies in no function, so it runs when its file loads. */
  readonly atLoad: boolean;
}

export interface PlannedFile {
  readonly path: string;
  /** The file's text, with its byte-order mark if it has one. */
  readonly source: string;
  readonly mutants: readonly Mutant[];
  /** By mutant id. */
  readonly priorities?: ReadonlyMap<string, Priority>;
  /**
   * By mutant id, for a line that may run while the twin starts: the line's next candidates, best first. They have passed
   * the same checks. Try them in turn if the mutant only stops the twin from starting.
   */
  readonly fallbacks?: ReadonlyMap<string, readonly Mutant[]>;
  /** For each arid line, the mutant that it would have had. */
  readonly suppressed: readonly ({ readonly mutant: Mutant } & Suppression)[];
  readonly lines: readonly LineAccount[];
}

export interface Plan {
  readonly base?: Change['base'];
  readonly files: readonly PlannedFile[];
  readonly skipped: readonly SkippedFile[];
  readonly warnings: readonly string[];
}

/** Why a line is held back, and what the user can do about it. */
export const heldBackWording: Readonly<Record<Protection, { readonly reason: string; readonly remedy: string }>> = {
  'safety-switch': {
    reason: 'a break could turn off a safety switch, and so charge, send or delete for real',
    remedy: 'No setting lifts this: cover it with a unit test that fakes the charge, the mail or the delete.',
  },
  rows: {
    reason: 'a break could update or delete the wrong rows',
    remedy: 'If the journeys run on data that you can lose, set "disposableData": true in the config.',
  },
};

/** Such as `src/cart.ts:12`. */
export function placeOf(mutant: Pick<Mutant, 'file' | 'location'>): string {
  return `${printable(mutant.file)}:${mutant.location.start.line}`;
}
