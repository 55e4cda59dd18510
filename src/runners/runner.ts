// What waylay asks of a runner: run these journeys, and mark on the channel where each begins and ends.
import type { ChannelEvent } from '../probe/events.cjs';
import type { RunnerName, SuiteConfig } from '../project/config-schema.js';
import type { Failure, Journey, Place } from '../trials/journey.js';
import type { Processes } from '../twin/processes.js';
import type { ServerSpec } from '../twin/server.js';

export interface Runner {
  readonly name: RunnerName;
  /** Whether the project in `dir` has a suite for this runner. */
  detect(dir: string): boolean;
  /** The runner's name and version, for people. Throws a `WaylayError` if it is missing or not supported. */
  check(dir: string, suite: SuiteConfig): string;
  open(context: RunnerContext): Promise<Session>;
}

export interface RunnerContext {
  /** The project's folder in the copy. */
  readonly dir: string;
  /** A folder outside the copy, for the runner's own files. */
  readonly scratch: string;
  readonly suite: SuiteConfig;
  readonly processes: Processes;
  /** For a runner that marks boundaries from outside. Code inside a runner's process uses `currentLink()`. */
  tell(event: ChannelEvent): void;
  /** For a replay: show the browser, or keep traces and videos in this folder. */
  readonly headed?: boolean;
  readonly recordTo?: string;
}

export interface Session {
  /** The servers that the runner's own config would start. The twin starts them in its place. */
  readonly servers: readonly ServerSpec[];
  /** The URLs at which journeys expect the app. */
  readonly origins: readonly string[];
  /** Whether the suite's own set-up may start the app, so that waylay need not guess how to. */
  readonly hasSetup: boolean;
  /** Does what the runner would do before it starts its servers. It may throw a `StartFailure`. */
  prepare?(): Promise<void>;
  /** Global set-up runs first if it has not since the last reset. If it fails, this throws a `StartFailure`. */
  run(request: RunRequest): Promise<void>;
  /**
   * The twin is about to stop: run the suite's teardown, and drop all that could remember the twin or app code.
   * What is known to hold neither may stay warm, unless `cold`.
   */
  reset(cold: boolean): Promise<void>;
}

export interface RunRequest {
  /** In suite order, and perhaps from another slot's session. */
  readonly journeys: readonly SuiteJourney[] | 'all';
  /** Called as each journey ends, after its retries. Once it returns false, no more need run. */
  onRun(run: JourneyRun): boolean;
  onTotal?(journeys: number): void;
  /** What `all` may leave out, unless another journey needs it. A runner that is given this calls `onList`. */
  readonly omit?: Omission;
  /** Hears of every journey of the suite, in order, whether it is run or not. */
  onList?(journeys: readonly SuiteJourney[]): void;
  /** Set when a known failure is being repeated: make no retry, and fail a step at `place` once it has taken `ms`. */
  readonly patience?: Patience;
  /** A wait that is shown to be doomed may time out at once. */
  readonly hurry?: boolean;
  /** The runner may use as many workers as the suite would, if it tags what each does. */
  readonly abreast?: boolean;
  /** The twin hangs: end the runner's processes and return. The slot reports the journey that was running. */
  readonly signal: AbortSignal;
}

export interface Omission {
  /** In order, as it was when it was last mapped. */
  readonly suite: readonly SuiteJourney[];
  /** The ids of those of its journeys that need not run. */
  readonly spared: ReadonlySet<string>;
}

export interface Patience {
  readonly journey: string;
  readonly place?: Place;
  readonly ms: number;
}

export interface SuiteJourney extends Journey {
  /** Whatever the runner needs to find the journey again. */
  readonly key: string;
  /** The ids of the journeys that must pass first: set-up projects, or the one before it in a serial group. */
  readonly needs: readonly string[];
  /** The ids of the journeys that clean up after it. */
  readonly cleanup: readonly string[];
  /** Journeys with the same value share the runner's memory: app code that one loads or caches, the next finds. */
  readonly memory: string;
  /** Which of the run's suites it belongs to. The slot fills this in. */
  readonly suite?: number;
}

export interface JourneyRun {
  readonly journey: SuiteJourney;
  /** `skipped` is the suite's own choice. `blocked` means that something it needs has failed. */
  readonly status: 'passed' | 'failed' | 'skipped' | 'blocked' | 'infrastructure';
  readonly ms: number;
  /** More than one if the project's retries were used. */
  readonly tries: number;
  /** Present if the status is `failed` or `infrastructure`. */
  readonly failure?: Failure;
  /** The longest that a step took, by `placeKey`. */
  readonly waits?: Readonly<Record<string, number>>;
  /** A wait was timed out early, and the journey went on all the same. Such a run shows nothing. */
  readonly overtaken?: boolean;
}

export function placeKey({ file, line }: Place): string {
  return `${file}:${line}`;
}

/** The message of a journey that failed because the patience with it ran out. */
export const cutShort = 'The step was still waiting.';
