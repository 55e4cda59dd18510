// The little that waylay relies on of what Playwright's runner and its workers say to each other, and what it adds.
import type { Patience } from '../runner.js' with { 'resolution-mode': 'import' };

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
  readonly gracefulShutdown?: { readonly signal: NodeJS.Signals; readonly timeout: number };
  readonly output?: { readonly source: string; readonly flags: string };
}

export interface ConfigFacts {
  readonly webServers: readonly WebServer[];
  readonly baseUrls: readonly string[];
  readonly hasSetup: boolean;
  /** What loading the config added to the environment, as `dotenv` does. Playwright hands that to its servers. */
  readonly env: NodeJS.ProcessEnv;
}

export interface ProjectFacts {
  readonly id: string;
  readonly name: string;
  readonly dependencies: readonly string[];
  readonly teardown?: string;
  readonly outputDir: string;
  /** How many workers Playwright would give it. */
  readonly workers: number;
}

export interface TestFacts {
  readonly id: string;
  readonly projectId: string;
  readonly location: Location;
  /** The file to load, which a helper that declares tests makes differ from the location's. */
  readonly file: string;
  readonly titlePath: readonly string[];
  readonly tags: readonly string[];
  /** Tests with the same hash can share a worker. */
  readonly workerHash: string;
  readonly repeatEachIndex: number;
  readonly retries: number;
  /** The id of the first test of its outermost serial group. */
  readonly serial?: string;
  /** Tests with the same value run one after another in one worker, however many workers there are. */
  readonly strand: string;
  readonly planAnnotations: readonly unknown[];
}

/** How Playwright started its first worker. waylay starts its own in the same way. */
export interface WorkerRecipe {
  readonly entry: string;
  readonly env: NodeJS.ProcessEnv;
  readonly init: { readonly runnerParams: object };
}

export type LeadMessage =
  | { readonly kind: 'config'; readonly config: ConfigFacts }
  | { readonly kind: 'suite'; readonly projects: readonly ProjectFacts[]; readonly tests: readonly TestFacts[] }
  | { readonly kind: 'recipe'; readonly recipe: WorkerRecipe }
  | { readonly kind: 'error'; readonly error: TestError };

/** Sent to a worker before each group of tests. */
export interface Briefing {
  readonly method: 'waylay';
  readonly dir: string;
  /** Journey ids, by test id. */
  readonly journeys: Readonly<Record<string, string>>;
  readonly patience?: Patience;
  /** Present if doomed waits may be ended early: the places at which they may not. */
  readonly hurryExcept?: readonly string[];
  /** Present if other workers run beside this one: the number with which it tags what it does. */
  readonly tag?: number;
}

export interface TestEnd {
  readonly testId: string;
  readonly status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  readonly expectedStatus: TestEnd['status'];
  readonly errors: readonly TestError[];
  /** The rest is added by waylay's code in the worker. */
  readonly ms: number;
  readonly failedStep?: { readonly title: string; readonly place?: Location };
  readonly waits: Readonly<Record<string, number>>;
  readonly browserLost: boolean;
  /** The place of a wait that was ended early, if the test then went on. */
  readonly overtakenAt?: string;
}

export interface Done {
  readonly fatalErrors: readonly TestError[];
  readonly fatalUnknownTestIds?: readonly string[];
  /** The rest is added by waylay's code in the worker. */
  readonly stopped: boolean;
  /** It has fixtures, pages or app code that belong to this twin. */
  readonly remembers: boolean;
  readonly producedEnv: NodeJS.ProcessEnv;
}
