// One run of some journeys on a slot: what is asked, and what came of it.
import type { SurroundingsEvent } from '../probe/events.cjs';
import type { JourneyRun, Omission, Patience, SuiteJourney } from '../runners/runner.js';
import type { Sighting } from './sightings.js';
import type { Sources } from './sites.js';

/**
 * `warm` takes the twin as the last attempt left it. `fresh` restores its files and restarts its servers, with the
 * mutant on from the first line. `cold` does that, and also keeps nothing of the runner or of tools' caches.
 */
export type Start = 'warm' | 'fresh' | 'cold';

export interface AttemptRequest {
  readonly journeys: readonly SuiteJourney[] | 'all';
  /** What `all` may leave out. */
  readonly omit?: Omission;
  readonly start: Start;
  /** Default: `switched`. */
  readonly sources?: Sources;
  /** The site that is on. */
  readonly site?: number;
  /** Whether to go on after a journey that went wrong. By default the attempt ends there. */
  readonly goesOn?: (run: JourneyRun) => boolean;
  /** For a failure that is being repeated. `journeyMs` bounds the whole journey. */
  readonly patience?: Patience & { readonly journeyMs: number };
  /** The longest that any journey may take, beyond the runner's own timeouts. */
  readonly limitMs?: number;
  /** End the attempt when the site that is on has run without pause for seconds. */
  readonly endSpin?: boolean;
  /** Let a wait that is shown to be doomed time out at once. */
  readonly hurry?: boolean;
  /** Let the runner use as many workers as the suite would. */
  readonly abreast?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Attempt {
  readonly runs: readonly JourneyRun[];
  /** The whole suite in order, if some of it could be left out. */
  readonly listed?: readonly SuiteJourney[];
  /** Since the twin's start, or for a warm attempt, since its own. */
  readonly sites: ReadonlyMap<number, Sighting>;
  readonly loaded: ReadonlySet<number>;
  readonly surroundings: readonly SurroundingsEvent[];
  /** The most journeys that ran at once, each on a worker of its own. */
  readonly width?: number;
  /** What became of a server that is no longer serving. */
  readonly crash?: string;
  /** Why the twin or the suite's set-up did not come up. The first journey asked for is then reported as failed. */
  readonly startFailure?: string;
}

export function wentWrong({ status }: JourneyRun): boolean {
  return status === 'failed' || status === 'infrastructure';
}
