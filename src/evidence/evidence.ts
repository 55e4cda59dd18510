// `evidence.json`: what was established about a change, from which `evidence.md` is drawn.

import type { Difference } from '../model/difference.js';
import type { Failure, Journey } from '../model/journey.js';
import type { Report } from '../model/report.js';
import type { AffectedScreens } from '../model/traffic.js';
import type { Verdict } from '../model/verdict.js';
import type { Change } from '../project/change.js';
import type { Group } from '../report/minor-sections.js';

/** How a journey does on one app, after its re-runs. */
export type Status =
  | 'passed'
  | 'failed'
  | 'flaky'
  | 'skipped'
  | 'infrastructure'
  /** It fails, or is not run, only because an earlier journey failed. */
  | 'blocked'
  /** Its file imports what this app does not have. */
  | 'unloadable';

export interface Result {
  readonly status: Status;
  readonly runs: number;
  /** The latest, even where a re-run then passed. */
  readonly failure?: Failure;
}

export type JourneyChange =
  | 'fail-to-pass'
  | 'passes'
  /** It passes on the change, and could not be put to the test on the base. */
  | 'unproven'
  | 'new-failure'
  | 'known-failure'
  | 'removed'
  | 'newly-skipped'
  | 'skipped'
  | 'flaky'
  | 'infrastructure';

/** Paths, relative to the project. */
export interface TraceFiles {
  readonly traces: readonly string[];
  readonly videos: readonly string[];
}

export interface ComparedJourney extends Journey {
  readonly finding: JourneyChange;
  readonly origin: 'unchanged' | 'edited' | 'new';
  /** As the change has it, on the base's app and on the change's. */
  readonly before?: Result;
  readonly after?: Result;
  /** As the base has it, on the same two. It is run on the change only where the change may have weakened it. */
  readonly formerlyBefore?: Result;
  readonly formerlyAfter?: Result;
  /** Whether it runs a line that has a mutant. */
  readonly covers: boolean;
  /** For a journey that fails on the base and passes on the change. */
  readonly pages?: readonly string[];
  readonly requests?: readonly string[];
  /** Its traces and videos. */
  readonly recordings?: { readonly before?: TraceFiles; readonly after?: TraceFiles };
}

export interface EvidenceMutant {
  readonly id: string;
  readonly file: string;
  readonly line: number;
  readonly description: string;
  readonly verdict: Verdict;
  /** A reviewer's mark on it. */
  readonly review?: { readonly word: 'productive' | 'unproductive'; readonly reason?: string; readonly by?: string };
}

/** What the change's journeys could have seen on the base and on the change, whether they assert it or not. */
export interface ChangesSeen {
  /** How many journeys were compared, and the ids of those that pass on the change and were not. */
  readonly compared: number;
  readonly uncompared: readonly string[];
  /** What several journeys saw alike counts once. `differences` has the most telling, and under `--redact` none. */
  readonly total: number;
  readonly differences: readonly Difference[];
}

export interface Totals {
  readonly passed: number;
  readonly total: number;
}

export interface Evidence {
  readonly version: 1;
  readonly outcome: 'ready' | 'not-ready' | 'untrusted';
  /** Why it is not ready, or cannot be known to be. */
  readonly reasons: readonly string[];
  readonly commit: string;
  /** Whether the change includes edits that the commit lacks. */
  readonly uncommitted: boolean;
  readonly base: NonNullable<Change['base']>;
  readonly trusted?: string;
  readonly redacted: boolean;
  /** Null stands for "not given", here and in `impact`. */
  readonly change: { readonly sentence: string | null; readonly refactor: boolean };
  /** Each side with its own journeys. The base has none if it could not be run. */
  readonly totals: { readonly base?: Totals; readonly change: Totals };
  readonly journeys: readonly ComparedJourney[];
  readonly changesSeen: ChangesSeen;
  readonly mutants: readonly EvidenceMutant[];
  readonly checks?: Report['checks'];
  readonly impact: {
    readonly users: string | null;
    readonly cost: string | null;
    readonly method: string | null;
    /** From the traffic, where the author gives no figure for the users. */
    readonly touched?: AffectedScreens;
  };
  readonly notVerified: readonly Group[];
}
