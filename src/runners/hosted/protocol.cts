// What a session and its host say to each other. They use files, which any process, thread or `vm` context can write
// synchronously, and which a crash does not lose.
import type { Journey } from '../../trials/journey.js';
import { journeyIds } from '../journey-id.cjs';

/** Names the folder that holds the files. */
export const deskVariable = 'WAYLAY_DESK';
/** Names the folder of the project's own copy of the runner. */
export const packageVariable = 'WAYLAY_RUNNER_PACKAGE';

export const deskFiles = {
  order: 'order.json',
  /** There is a new order. The host removes it. */
  go: 'go',
  /** No more journeys of this order need run. */
  stop: 'stop',
  /** There will be no more orders. */
  leave: 'leave',
  /** One note a line. */
  notes: 'notes',
  /** How many bytes of notes the session has acted on. */
  heard: 'heard',
} as const;

export const pollMs = 4;

/** A failure that is being repeated is given this long for its process to end by itself. */
export const hurriedExitMs = 2000;
export const stayedOpen = 'The tests had ended, but something that they left open kept the process from ending.';

/** A test file, as one of the runner's projects runs it. */
export type Source = Pick<Journey, 'file' | 'project'>;

export interface Wanted extends Source {
  readonly id: string;
  /** Its place among the tests of its file and their number, as `2/5`, or `file` for the whole file. */
  readonly key: string;
}

/** A test as its file declares it. Its key is only its place. */
export type Met = Wanted & Pick<Journey, 'titlePath' | 'line' | 'tags'>;

export interface Order {
  /** The project's folder. */
  readonly dir: string;
  /** Which suite of its runner this is. */
  readonly nth?: number;
  /** In suite order. Absent for the whole suite. */
  readonly wanted?: readonly Wanted[];
  /** The ids of journeys and of whole files that an interrupted order has already dealt with. */
  readonly past: readonly string[];
  /** The id of a journey that gets no retry. */
  readonly hurried?: string;
}

export interface Problem {
  readonly message: string;
  readonly stack?: string;
  readonly crash?: boolean;
}

/** What a host that has served an order still holds: `nothing` lets it outlive the twin, and `leftovers` ends it now. */
export type Holding = 'nothing' | 'twin' | 'leftovers';

export type Note =
  | { readonly kind: 'open'; readonly source: Source; readonly pid: number; readonly memory?: string }
  | { readonly kind: 'close' }
  | { readonly kind: 'met'; readonly test: Met }
  /** Its file declares fewer tests than it did, and not this one. */
  | { readonly kind: 'gone'; readonly id: string }
  /** What runs now is on behalf of the next journey, and no longer of the last. */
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
  | { readonly kind: 'done'; readonly holding: Holding; readonly strays: string }
  /** The host remembers files or ports as they no longer are, and has run nothing. */
  | { readonly kind: 'stale' }
  | { readonly kind: 'refusal'; readonly cause: string; readonly remedy: string };

/** The one journey of a file that shows no tests: it fails to load, or is a plain script. */
export function wholeFile({ file, project }: Source): Met {
  const name = { file, project, titlePath: ['(the whole file)'] };
  return { ...name, id: journeyIds()(name), key: 'file', line: 1, tags: [] };
}

export function sourceKey({ file, project = '' }: Source): string {
  return `${project}\n${file}`;
}
