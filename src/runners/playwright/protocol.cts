// The little that waylay relies on of what Playwright's runner and its workers say to each other, and what it adds.
import type { Pattern } from '../../twin/server.js' with { 'resolution-mode': 'import' };
import type { RepeatTimeout } from '../runner.js' with { 'resolution-mode': 'import' };

export interface Location {
  readonly file: string;
  readonly line: number;
}

export interface TestError {
  readonly message?: string;
  readonly value?: string;
  readonly stack?: string;
}

export interface WebServer {
  readonly command?: string;
  readonly url?: string;
  readonly port?: number;
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly timeout?: number;
  readonly reuseExistingServer?: boolean;
  readonly gracefulShutdown?: { readonly signal: NodeJS.Signals; readonly timeout: number };
  readonly wait?: { readonly stdout?: Pattern; readonly stderr?: Pattern };
  /** It belongs to one project, and so starts after the global set-up. */
  readonly ofProject: boolean;
}

export interface ConfigFacts {
  /** Those that Playwright would start for the chosen projects, in its order. */
  readonly webServers: readonly WebServer[];
  readonly baseUrls: readonly string[];
  /** There is a global set-up or teardown. */
  readonly hasSetup: boolean;
  /** The project has reporters of its own, which may fail the run. */
  readonly hasOwnReporters: boolean;
}

export interface ProjectFacts {
  readonly id: string;
  readonly name: string;
  readonly dependencies: readonly string[];
  readonly teardown?: string;
  /** How many workers Playwright would give it. */
  readonly workers: number;
}

export interface TestFacts {
  readonly id: string;
  readonly projectId: string;
  readonly location: Location;
  /** The file to load. It differs from the location's if a helper declares the test. */
  readonly file: string;
  readonly titlePath: readonly string[];
  readonly tags: readonly string[];
  /** Tests with the same hash can share a worker. */
  readonly workerHash: string;
  readonly repeatEachIndex: number;
  /** A failure gets the highest count among the entries whose condition matches one of its errors. */
  readonly retries: readonly { readonly count: number; readonly condition?: Pattern }[];
  /** A retry waits until the other tests have run. */
  readonly defersRetries: boolean;
  /** The id of the first test of its outermost serial group. */
  readonly serial?: string;
  /** Tests with the same value run in one go on one worker, and share their `beforeAll` hooks. */
  readonly workerGroup: string;
  /** Playwright runs the groups of a file in the order of this number. */
  readonly groupRank: number;
  readonly planAnnotations: readonly unknown[];
}

/** How Playwright started its first worker. waylay starts its own in the same way. */
export interface WorkerRecipe {
  readonly entry: string;
  readonly env: NodeJS.ProcessEnv;
  readonly init: { readonly runnerParams: object };
}

export interface Listing {
  readonly projects: readonly ProjectFacts[];
  readonly tests: readonly TestFacts[];
  /** Loading the config or the tests ran app code, or reached outside the process. So it may go otherwise next time. */
  readonly hadEffects: boolean;
}

/** From Playwright's main process to waylay. */
export type MainMessage =
  /** Playwright would now start servers. It waits for `resume`. */
  | { readonly kind: 'paused'; readonly config?: ConfigFacts; readonly env: NodeJS.ProcessEnv }
  | ({ readonly kind: 'listed' } & Listing)
  | { readonly kind: 'recipe'; readonly recipe: WorkerRecipe }
  | { readonly kind: 'ended'; readonly hadEffects: boolean }
  | { readonly kind: 'error'; readonly error: TestError };

/** From waylay to Playwright's main process. */
export interface MainCommands {
  /** `env` has the variables that were captured from the servers' output. */
  readonly resume: { readonly env: NodeJS.ProcessEnv };
  readonly finish: { readonly sentEvents: EventsByTest };
}

/** A message from a worker about a test, such as `testBegin`, `attach` or `testEnd`. */
export interface WorkerEvent {
  readonly method: string;
  readonly params: unknown;
}

/** The events of each try of each test, by test id and then by retry number. */
export type EventsByTest = Record<string, WorkerEvent[][]>;

/** Sent to a worker before each group of tests. */
export interface WorkerSettings {
  readonly method: 'waylay';
  readonly dir: string;
  /** Journey ids, by test id. */
  readonly journeys: Readonly<Record<string, string>>;
  readonly repeatTimeout?: RepeatTimeout;
  /** Present if other workers run beside this one: the number with which it tags what it does. */
  readonly tag?: number;
  /** Send steps, attachments and output too. Only a reporter has a use for them. */
  readonly sendsEverything?: boolean;
}

export interface TestEnd {
  readonly testId: string;
  readonly status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  readonly expectedStatus: TestEnd['status'];
  readonly errors: readonly TestError[];
  readonly hasNonRetriableError?: boolean;
  /** The rest is added by waylay's code in the worker. */
  readonly ms: number;
  readonly failedStep?: { readonly title: string; readonly place?: Location };
  readonly waits: Readonly<Record<string, number>>;
  readonly browserLost: boolean;
  readonly failedInAfterAll: boolean;
}

export interface Done {
  readonly fatalErrors: readonly TestError[];
  readonly fatalUnknownTestIds?: readonly string[];
  /** The rest is added by waylay's code in the worker. */
  readonly stopped: boolean;
  /** It holds fixtures, pages, processes or app code that were made with the present mutant on. */
  readonly holdsState: boolean;
  readonly producedEnv: NodeJS.ProcessEnv;
}
