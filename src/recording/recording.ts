// A recording: what one run of one journey could have seen, step by step.
import type { Place } from '../model/journey.js';
import type { CommandOutput, PageState, RecordMode } from '../probe/recording/events.cjs';

export type { CommandOutput, PageState, RecordMode };

export interface Recording {
  /** The journey's id. */
  readonly journey: string;
  readonly passed: boolean;
  readonly steps: readonly RecordedStep[];
  /** It passed a size limit, and its later steps are missing. */
  readonly truncated?: boolean;
  /** The slot's databases were read, so a step with no `rows` changed none. */
  readonly hasRows?: boolean;
}

/** What one line of the journey did, through however many helpers. */
export interface RecordedStep {
  /** The line of the journey itself. Absent for what its hooks and fixtures do. */
  readonly place?: Place;
  /** Its last action, such as the name of the button that it clicked. Absent if it only looked, or made requests. */
  readonly action?: string;
  /** That last action was a request which the journey made itself, and not through a page. */
  readonly madeRequest?: boolean;
  /** Every address that a page came to, in order, each with the step's last action before it. */
  readonly visits: readonly { readonly page: string; readonly address: string; readonly action?: string }[];
  /** The pages after it. Empty for an action that an assertion follows: the assertion's step has them. */
  readonly pages: readonly PageState[];
  /** The requests that reached the twin's servers, but for scripts, styles and images. */
  readonly exchanges: readonly Exchange[];
  readonly outputs: readonly CommandOutput[];
  readonly rows: readonly RowChange[];
  /** The sites that reported during it. A page reports each only once. Comparisons leave them out. */
  readonly sites: readonly number[];
}

export interface Exchange {
  readonly method: string;
  /** The path and the query. */
  readonly address: string;
  /** Absent if none was sent. */
  readonly response?: RecordedResponse;
}

export interface RecordedResponse {
  readonly status: number;
  readonly statusText: string;
  /** Where it leads, if it has a `Location`. */
  readonly redirect?: string;
  /** The others, with their names in lower case. A cookie has no value. */
  readonly headers: readonly (readonly [name: string, value: string])[];
  /** Without its compression. One that is not text is given by its size and its hash. */
  readonly body: string;
}

export interface RowChange {
  readonly table: string;
  readonly change: 'added' | 'updated' | 'removed';
  /** As a JSON object. */
  readonly row: string;
}

/** By journey id, in the order in which they ran. */
export type Recordings = ReadonlyMap<string, Recording>;

/** Past these, counted in characters, a recording is cut short. */
export const recordingLimits = { journey: 8 * 1024 ** 2, attempt: 128 * 1024 ** 2 };
