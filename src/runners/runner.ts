// What waylay asks of a runner: run these journeys, and mark on the channel where each begins and ends.

import type { Failure, Journey, Place } from '../model/journey.js';
import type { ChannelEvent } from '../probe/events.cjs';
import type { RunnerName, SuiteConfig } from '../project/config-schema.js';
import type { Processes } from '../twin/processes.js';
import type { ServerSpec } from '../twin/server.js';
import type { Flow } from './maestro/flow.js';

export interface Runner {
  readonly name: RunnerName;
  /** It is made for journeys, and so is chosen before a runner that may only run unit tests. */
  readonly forJourneys?: boolean;
  /** It can keep a trace and a video of a journey: see `RunnerContext.tracesTo`. */
  readonly keepsTraces?: boolean;
  /** A failure inside a helper names the helper's own line, and not the line that called the helper. */
  readonly namesHelperLines?: boolean;
  /** It loads a test file's modules anew each time it runs the file, even on a warm twin. */
  readonly reloadsModules?: boolean;
  /** Each journey is a whole file, and not a call within one. */
  readonly journeysAreFiles?: boolean;
  /** For a runner whose journeys are YAML flows: the suite's flows, each with its file. */
  flows?(dir: string, suite: SuiteConfig): Flow[];
  /** The arguments that keep a run to journeys with one of these tags, which have no `@`. */
  tagArgs?(tags: readonly string[]): string[];
  /** Whether the project in `dir` has a suite for this runner, whatever its scripts say. */
  detect(dir: string): boolean;
  /** The runner's name and version, for people. Throws a `WaylayError` if it is missing or not supported. */
  check(dir: string, suite: SuiteConfig): string;
  open(context: RunnerContext): Promise<RunnerSession>;
}

/** How the project's test script calls the runner. Without a script, it has the project's folder and nothing else. */
export interface RunnerCall {
  readonly cwd: string;
  readonly nodeFlags: readonly string[];
  /** The suite's own `args` follow these. */
  readonly args: readonly string[];
  /** The variables that the script has changed. */
  readonly env: NodeJS.ProcessEnv;
}

export interface RunnerContext {
  /** The project's folder in the copy. */
  readonly dir: string;
  /** A folder outside the copy, for the runner's own files. */
  readonly scratch: string;
  readonly suite: SuiteConfig;
  readonly call: RunnerCall;
  /** Each process gets the call's variables. One that is to start in `dir` starts in the call's folder. */
  readonly processes: Pick<Processes, 'start'>;
  /** For a runner that marks boundaries from outside. Code inside a runner's process uses `currentLink()`. */
  emit(event: ChannelEvent): void;
  /** For a replay: show the browser, or keep traces and videos in this folder. */
  readonly headed?: boolean;
  readonly tracesTo?: string;
}

export interface RunnerSession {
  /** The servers that the runner's own config would start. The twin starts them in its place. */
  readonly servers: readonly ServerSpec[];
  /** The URLs at which journeys expect the app. */
  readonly origins: readonly string[];
  /** Whether the suite's own set-up may start the app, so that waylay need not guess how to. */
  readonly hasSetup: boolean;
  /** Does what the runner would do before it starts its servers. It may throw a `StartFailure`. */
  prepare?(): Promise<void>;
  /** Runs the global set-up, if servers with `afterSetup` must wait for that. It may throw a `StartFailure`. */
  setUp?(): Promise<void>;
  /** Global set-up runs first if it has not since the last reset. If it fails, this throws a `StartFailure`. */
  run(request: RunRequest): Promise<void>;
  /** Ends the last run as the runner itself would, teardowns included. `signal` aborts if that hangs. */
  finish?(signal: AbortSignal): Promise<SuiteEnding>;
  /**
   * The twin is about to stop: run the suite's teardown if it is still due, and drop all that could remember the twin or app code.
   * What is known to hold neither may stay warm, unless `cold`.
   */
  reset(cold: boolean): Promise<void>;
}

export interface SuiteEnding {
  /** Why the runner would exit with an error, apart from the failures of journeys that it has reported. */
  readonly failure?: Failure;
  /** A teardown has done something, or state has gone with a process. The twin cannot be used warm. */
  readonly changedTwin: boolean;
}

export interface RunRequest {
  /** In suite order, and perhaps from another slot's session. */
  readonly journeys: readonly SuiteJourney[] | 'all';
  /** Called as each journey ends, after its retries. Once it returns false, no more need run. */
  onRun(run: JourneyRun): boolean;
  onTotal?(journeys: number): void;
  /** What `all` may leave out, unless another journey needs it. A runner that is given this calls `onList`. */
  readonly skippable?: SkippableJourneys;
  /** Hears of every journey of the suite, in order, whether it is run or not. */
  onList?(journeys: readonly SuiteJourney[]): void;
  /** Set when a known failure is being repeated: make no retry, and fail a step at `place` once it has taken `ms`. */
  readonly repeatTimeout?: RepeatTimeout;
  /** The runner may use as many workers as the suite would, if it tags what each does. */
  readonly parallel?: boolean;
  /** The next run has the same mutant on, and wants the fixtures and pages that this one leaves. */
  readonly keepsState?: boolean;
  /** The twin hangs: end the runner's processes and return. The slot reports the journey that was running. */
  readonly signal: AbortSignal;
}

export interface SkippableJourneys {
  /** In order, as it was when it was last mapped. */
  readonly suite: readonly SuiteJourney[];
  /** The ids of those of its journeys that need not run. */
  readonly ids: ReadonlySet<string>;
}

export interface RepeatTimeout {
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
  readonly processKey: string;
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
  /** The journey itself passed. What failed came after it, such as an `afterAll` hook, and may depend on other journeys. */
  readonly failedAfterwards?: boolean;
  /** The longest that a step took, by `placeKey`. */
  readonly waits?: Readonly<Record<string, number>>;
}

export function placeKey({ file, line }: Place): string {
  return `${file}:${line}`;
}

/** The message of a journey that failed because its `repeatTimeout` ran out. */
export const cutShort = 'The step was still waiting.';
