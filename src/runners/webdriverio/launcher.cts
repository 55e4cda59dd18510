// The parts of WebdriverIO's launcher that waylay uses, and what it tells a worker.
import type { ChildProcess } from 'node:child_process';
import type { EventEmitter } from 'node:events';

export interface Capability {
  readonly browserName?: string;
  readonly alwaysMatch?: Capability;
  'goog:chromeOptions'?: { args?: readonly string[] };
}

export interface LauncherConfig {
  readonly framework: string;
  readonly runner: unknown;
  readonly baseUrl?: string;
  readonly onComplete?: readonly unknown[];
  readonly runnerEnv: NodeJS.Dict<string>;
  execArgv?: readonly string[];
  bail?: number;
}

/** The files that share one worker and one session. */
export interface Spec {
  readonly files: readonly string[];
}

export type Worker = EventEmitter & { readonly childProcess?: ChildProcess };

export interface Launcher {
  readonly runner: object;
  /** The services. */
  readonly _launcher: readonly object[];
  /** Each worker lays these over the config. */
  readonly _args: object;
  _schedule: unknown[];
  _exitCode: number;
  _formatSpecs(capability: Capability, retries: number): Spec[];
}

/** Holds a `WorkerTask`, as JSON. */
export const taskVariable = 'WAYLAY_WEBDRIVERIO_TASK';

export interface WorkerTask {
  /** Relative to the project. */
  readonly files: readonly string[];
  readonly project?: string;
  readonly baseUrl?: string;
}
