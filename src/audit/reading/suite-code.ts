// What an audit reads out of the journeys and their helpers, whatever language they are in.

import type { Place } from '../../model/journey.js';
import type { Mutant } from '../../model/mutant.js';
import type { SwitchedFile } from '../../slot/sites.js';

/** A way to break a journey. */
export interface Switch {
  /** A journey that hits this site runs the code in question. */
  readonly site: number;
  /** For a file that can hold no switch: its path, and its text with the break written in. */
  readonly written?: readonly [path: string, text: string];
}

/** Its switch lets it finish, and then fails. */
export interface Assertion extends Switch, Place {
  readonly code: string;
  /** The lines of the whole statement, any of which a runner may blame. */
  readonly lines: readonly [first: number, last: number];
  /** The site at the start of the journey's body, the hook or the helper that it belongs to. */
  readonly owner?: number;
  /** It is no fault of a journey if this does not run. */
  readonly mayRest?: boolean;
  /** In a flow: `optional` covers the assertion itself, or a block around it. */
  readonly optional?: 'itself' | 'around';
}

export interface SuiteMutant extends Switch {
  readonly mutant: Mutant;
  /** The assertion that it deletes or weakens. */
  readonly assertion?: Assertion;
}

export interface SuiteFile {
  readonly path: string;
  readonly source: string;
  readonly assertions: readonly Assertion[];
  readonly mutants: readonly SuiteMutant[];
  /** Absent for a flow. */
  readonly switched?: SwitchedFile;
  /** The site that stands for the whole of a flow. No probe hits it, so the audit works out which journeys run the flow. */
  readonly site?: number;
}

/** Gives out the numbers of sites. */
export type Counter = () => number;

export function isSkip({ mutant }: SuiteMutant): boolean {
  return mutant.operator === 'skip-journey';
}
