// What the realms of a twin report to their slot, and the probe through which they report it.
import type { RecordingEvent } from './recording/events.cjs';
import type { RemoteStore } from './store-address.cjs';
import type { DataSettings } from './store-routes.cjs';

/**
 * Where code runs. A `server` outlives journeys. The `runner` is the process that runs them, with its children.
 * A `page` is a page or a frame. A `web-worker`, which stands for shared and service workers too, can report but cannot be switched.
 * The `suite` is the journeys' own code, which only an audit instruments. It is `suite-hook` in a hook or a child
 * process that cannot tell which journey is running.
 */
export type Realm = 'server' | 'runner' | 'page' | 'web-worker' | 'suite' | 'suite-hook';

export type ProbeEvent =
  | { readonly kind: 'hit' | 'differs' | 'spin'; readonly site: number; readonly realm: Realm }
  | { readonly kind: 'load'; readonly file: number; readonly realm: Realm };

export type BoundaryEvent =
  /** A journey's id. Or a file's path, which stands for its journeys while none of them is running. */
  | { readonly kind: 'enter' | 'leave'; readonly scope: string }
  | { readonly kind: 'step'; readonly title: string; readonly file?: string; readonly line?: number }
  /** What the running journey has executed so far was set-up that others depend on too. */
  | { readonly kind: 'share'; readonly with: 'file' | 'suite' };

export function isJourneyId(scope: string): boolean {
  return /^[0-9a-f]{12}$/.test(scope);
}

export type EnvironmentEvent =
  /** A loopback port: served, connected to, found taken or closed, or opened in a browser. */
  | { readonly kind: 'listen' | 'connect' | 'taken' | 'refused' | 'visit'; readonly port: number }
  /** Something outside the copy was written or reached, so two twins could meet there. */
  | { readonly kind: 'outside'; readonly what: string }
  /** The slot's own copy of a data store was used. */
  | { readonly kind: 'store'; readonly what: string }
  /** A connection was lost or held up while its store was found or copied. The next one will not be. */
  | { readonly kind: 'store-not-ready' }
  /** A host other than this machine was asked for. It is `blocked` if it was not among the reachable ones. */
  | { readonly kind: 'host' | 'blocked'; readonly host: string }
  /** A process was about to use a data store on another machine, and was ended. */
  | ({ readonly kind: 'remote-store' } & RemoteStore)
  /** A browser was launched, and keeps to the hosts that were reachable then. */
  | { readonly kind: 'browser' }
  /** A file with mutants was read as text, by code that may look at it and not only run it. `path` is the project's. */
  | { readonly kind: 'source-read'; readonly path: string }
  /** A page that was shown, or a request that was made. Told only on demand. The slot fills the journey in. */
  | { readonly kind: 'page' | 'request'; readonly what: string; readonly journey?: string }
  /** A server began to listen while no journey or file was running, so it outlives them. The slot adds this. */
  | { readonly kind: 'shared-server' }
  /** Code may run in a realm that has no probe. */
  | { readonly kind: 'no-probe'; readonly what: string }
  /** A browser whose ports cannot be moved. */
  | { readonly kind: 'fixed-ports'; readonly what: string };

/** Where a runner's workers run side by side: those for which this may have happened. Without it, it could be any. */
export interface Tagged {
  readonly workers?: readonly number[];
}

/** Whether a journey or a file on this worker may have. With no tag on either side, anyone may. */
export function mayHaveCaused({ worker }: { readonly worker?: number }, { workers }: Tagged): boolean {
  return worker === undefined || !workers || workers.includes(worker);
}

export type ChannelEvent = ((ProbeEvent | BoundaryEvent | RecordingEvent) & Tagged) | EnvironmentEvent;

/** The secrets among the variables of a process. The channel keeps this event to itself. */
export interface SecretsEvent {
  readonly kind: 'secrets';
  readonly secrets: readonly string[];
}

/** The global `__waylay` that instrumented code calls. */
export interface Probe {
  /** Records a hit, and says whether the site's mutant is on. */
  (site: number): boolean;
  differs(site: number): void;
  /** The mutant would have made no difference, with these values of the operands. */
  saw?(site: number, operands: Readonly<Record<number, unknown>>): void;
  load(file: number): void;
}

/** The files of a channel's folder, which only its owner can open. */
export const channelFiles = {
  /** Two 32-bit integers: the site that is on, and a count of boundaries. */
  state: 'state',
  /** One event a line, appended as it happens, so that a crash loses none. */
  events: 'events',
  /** For each port of a client, the workers that its connection serves. */
  tags: 'tags',
  /** What is to be recorded: see `recordingCells`. */
  recording: 'recording',
  settings: 'settings.json',
  preload: 'preload.cjs',
} as const;

/** Set, to its number from 0, in a process that belongs to one of several workers. Its children inherit that. */
export const workerVariable = 'WAYLAY_WORKER_NUMBER';

export const noSite = -1;

export interface ChannelSettings {
  /** The folder that holds everything of this run. */
  readonly runDir: string;
  /** The port that stands in for each port that the app asks for. */
  readonly ports: Readonly<Record<number, number>>;
  readonly allowHosts: readonly string[];
  /** If given, no other host may be reached, but for this machine and `allowHosts`. */
  readonly reachable?: readonly string[];
  /** Absent if the twin uses the user's stores themselves. */
  readonly data?: DataSettings;
}
