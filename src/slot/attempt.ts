// One run of some journeys on a slot: what is asked, and what came of it.
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { Recordings, RecordMode } from '../recording/recording.js';
import type { OperandValues } from '../recording/values.js';
import type { Journeys } from '../runners/dependencies.js';
import type { JourneyRun, RepeatTimeout, SkippableJourneys, SuiteJourney } from '../runners/runner.js';
import type { SiteCoverage } from './coverage.js';
import type { Sources } from './sites.js';

/**
 * `warm` takes the twin as the last attempt left it. `fresh` restores its files and restarts its servers, with the
 * mutant on from the first line. `cold` does that, and also keeps nothing of the runner or of tools' caches.
 */
export type Start = 'warm' | 'fresh' | 'cold';

export interface AttemptRequest {
  readonly journeys: readonly SuiteJourney[] | 'all';
  /** What `all` may leave out. */
  readonly skippable?: SkippableJourneys;
  readonly start: Start;
  /** Default: `switched`. */
  readonly sources?: Sources;
  /** The id of the site that is on. */
  readonly site?: number;
  /** Whether to go on after a journey that went wrong. By default the attempt ends there. */
  readonly goesOn?: (run: JourneyRun) => boolean;
  /** For a failure that is being repeated. `journeyMs` bounds the whole journey. */
  readonly repeatTimeout?: RepeatTimeout & { readonly journeyMs: number };
  /** The longest that any journey may take, beyond the runner's own timeouts. */
  readonly limitMs?: number;
  /** End the attempt when the site that is on has run without pause for seconds. */
  readonly stopEndlessLoop?: boolean;
  /** Let the runner use as many workers as the suite would. */
  readonly parallel?: boolean;
  /** Record what each journey could have seen. */
  readonly record?: RecordMode;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Attempt {
  readonly runs: readonly JourneyRun[];
  /** The whole suite in order, if some of it could be left out. */
  readonly listed?: readonly SuiteJourney[];
  /** The hits by site id, counted from the twin's start, or from the attempt's start if it is warm. */
  readonly sites: ReadonlyMap<number, SiteCoverage>;
  readonly loaded: ReadonlySet<number>;
  /** What the twin used around it, such as ports, hosts, stores and files. */
  readonly environment: readonly EnvironmentEvent[];
  /** When the first journey began, on the slot's `performance.now()`. */
  readonly firstJourneyAt?: number;
  /** The most journeys that ran at once, each on a worker of its own. */
  readonly width?: number;
  /** The journeys changed a file in the copy or in the slot's temp folder. Known for a run of `all`. */
  readonly leftFiles?: boolean;
  /** What became of a server that is no longer serving. */
  readonly crash?: string;
  /** Why the twin or the suite's set-up did not come up. The first journey asked for is then reported as failed. */
  readonly startFailure?: string;
  /** Hosts that the twin was kept from with the mutant on, since no run without one had reached them. */
  readonly blockedHosts?: readonly string[];
  /** Present if it was recorded. */
  readonly recordings?: Recordings;
  /** By site, what its operands were where its mutant would have made no difference. Present if it was recorded. */
  readonly values?: ReadonlyMap<number, OperandValues>;
}

/** It would not make the suite red. */
export function isGreen({ status }: Pick<JourneyRun, 'status'>): boolean {
  return status === 'passed' || status === 'skipped';
}

export function wentWrong({ status }: JourneyRun): boolean {
  return status === 'failed' || status === 'infrastructure';
}

/** The recordings of the journeys that passed. One that failed was cut short, so it cannot be compared. */
export function passedRecordings({ recordings = new Map() }: Attempt): Recordings {
  return new Map([...recordings].filter(([, { passed }]) => passed));
}

/** Makes one attempt on a slot. */
export type Attempter = (request: AttemptRequest) => Promise<Attempt>;

/** Runs `first` ahead of whatever is asked. How those journeys end is left out, and stops nothing. */
export function withJourneysFirst(first: Journeys, attempt: Attempter): Attempter {
  return async (request) => {
    const { journeys, goesOn } = request;
    if (journeys === 'all') return attempt(request);
    const asked = new Set(journeys.map(({ id }) => id));
    if (first.every(({ id }) => asked.has(id))) return attempt(request);
    const made = await attempt({
      ...request,
      journeys: [...first, ...journeys.filter(({ id }) => !first.some((journey) => journey.id === id))],
      goesOn: (run) => !asked.has(run.journey.id) || (goesOn?.(run) ?? false),
    });
    return { ...made, runs: made.runs.filter(({ journey }) => asked.has(journey.id)) };
  };
}
