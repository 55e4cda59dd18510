// What a session and its host say to each other. They use files, which any process, thread or `vm` context can write
// synchronously, and which a crash does not lose.
import type { Journey } from '../../model/journey.js';
import { journeyIds } from '../journey-id.cjs';

/** Names the folder that holds the files. */
export const mailboxVariable = 'WAYLAY_MAILBOX';
/** Names the folder of the project's own copy of the runner. */
export const packageVariable = 'WAYLAY_RUNNER_PACKAGE';
/** For hosts that run a suite side by side: names the folder in which each claims the files that it runs. */
export const claimsVariable = 'WAYLAY_CLAIMS';

export const mailboxFiles = {
  request: 'request.json',
  /** There is a new request. The host removes it. */
  go: 'go',
  /** No more journeys of this request need run. */
  stop: 'stop',
  /** There will be no more requests. It holds `finish` if the host's exit status counts. */
  leave: 'leave',
  /** One event a line. */
  events: 'events',
  /** How many bytes of events the session has acted on. */
  acknowledged: 'acknowledged',
} as const;

export const pollMs = 4;

/** A failure that is being repeated is given this long for its process to end by itself. */
export const repeatExitMs = 2000;
export const stayedOpen = 'The tests had ended, but something that they left open kept the process from ending.';

/** A test file, as one of the runner's projects runs it. */
export type Source = Pick<Journey, 'file' | 'project'>;

export interface Wanted extends Source {
  readonly id: string;
  /** Its place among the tests of its file and their number, as `2/5`, or `file` for the whole file. */
  readonly key: string;
}

/** A test as its file declares it. Its key is only its place. */
export type DeclaredTest = Wanted & Pick<Journey, 'titlePath' | 'line' | 'tags'>;

export interface HostRequest {
  /** The project's folder. */
  readonly dir: string;
  /** Counts the suites that use this runner, from 0. */
  readonly nth?: number;
  /** In suite order. Absent for the whole suite. */
  readonly wanted?: readonly Wanted[];
  /** The ids of journeys and of whole files that an interrupted request has already dealt with. */
  readonly past: readonly string[];
  /** The id of a journey whose failure is being repeated. It gets no retry. */
  readonly repeated?: string;
  /** The host may answer with `split`. */
  readonly maySplit?: boolean;
}

export interface Problem {
  readonly message: string;
  readonly stack?: string;
  readonly crash?: boolean;
}

/**
 * What a host still holds after a request. With `nothing` it can serve the next twin too, and with `twin` only this
 * one. With `leftovers`, such as a server that a test left open, it can serve no other request.
 */
export type RetainedState = 'nothing' | 'twin' | 'leftovers';

export interface Served {
  readonly retained: RetainedState;
  /**
   * Present if the suite can still fail as the host ends. With `teardown`, the project's code then runs or loses its
   * state. With `exit`, only the exit status is in question.
   */
  readonly ending?: 'teardown' | 'exit';
}

/** The suite runs these files on several workers. The host runs none of them, so that as many hosts can. */
export interface Split {
  readonly kind: 'split';
  readonly files: readonly Source[];
  readonly workers: number;
}

export type HostEvent =
  | { readonly kind: 'open'; readonly source: Source; readonly pid: number; readonly processKey?: string }
  | { readonly kind: 'close' }
  | { readonly kind: 'declared'; readonly test: DeclaredTest }
  /** Its file declares fewer tests than it did, and not this one. */
  | { readonly kind: 'gone'; readonly id: string }
  /** A failure from now on belongs to the next journey's set-up, and no longer to the last journey. */
  | { readonly kind: 'set-up' }
  | { readonly kind: 'begin'; readonly id: string }
  | {
      readonly kind: 'end';
      readonly id: string;
      readonly status: 'passed' | 'failed' | 'skipped';
      readonly ms: number;
      readonly tries: number;
      readonly problem?: Problem;
    }
  /** A failure outside any test. A `summary` only says that something failed, which may be known already. */
  | { readonly kind: 'fault'; readonly problem: Problem; readonly summary: boolean }
  | ({ readonly kind: 'done'; readonly strays: string } & Served)
  | Split
  /** Files or settings have changed since the host read them. It has run nothing, and must be replaced. */
  | { readonly kind: 'stale' }
  /** The host cannot do the runner's job for this config, and has run nothing. `command` is the runner's own. */
  | { readonly kind: 'unsupported'; readonly cause: string; readonly command: readonly string[] };

/** The one journey of a file that shows no tests: it fails to load, or is a plain script. */
export function wholeFile({ file, project }: Source): DeclaredTest {
  const name = { file, project, titlePath: ['(the whole file)'] };
  return { ...name, id: journeyIds()(name), key: 'file', line: 1, tags: [] };
}

export function sourceKey({ file, project = '' }: Source): string {
  return `${project}\n${file}`;
}
