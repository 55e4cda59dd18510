// `audit.json`: how much a green run of the suite means, journey by journey.

import type { Place } from '../model/journey.js';
import type { Mutant } from '../model/mutant.js';
import type { Outcome, Report, ReportedJourney, Sample } from '../model/report.js';

export const findingKinds = ['swallowed', 'never-ran', 'no-assertion', 'passes-blank', 'no-kills'] as const;

/** At an assertion, which may be in a helper, or else at the journey itself. */
export interface JourneyFault extends Place {
  readonly kind: (typeof findingKinds)[number];
  readonly code?: string;
}

/** The characters of a journey's `row`, one for each state of a cell. */
export const signs = { killed: 'K', failed: 'f', passed: 'p', untried: '?', unreached: '.' } as const;

export interface AuditedJourney extends ReportedJourney {
  /** The title path, joined. */
  readonly title: string;
  /** How many mutants it was proved to kill. */
  readonly kills: number;
  /** The ids of those that no other journey kills. */
  readonly onlyKills: readonly string[];
  /** Another journey kills every mutant that this one fails on. */
  readonly addsNone: boolean;
  /** How many assertions it runs. */
  readonly assertions: number;
  readonly findings: readonly JourneyFault[];
  /** The kinds of finding that could not be looked for to the end, so the journey may have them all the same. */
  readonly unchecked: readonly JourneyFault['kind'][];
  /** One sign for each mutant of `matrix`. */
  readonly row: string;
}

export type Notice =
  | { readonly how: 'red'; readonly journey: string }
  /** The weakened journey lets this mutant through. The ledger has the kill. */
  | { readonly how: 'lost-kill'; readonly journey: string; readonly mutant: string };

export type AuditedSuiteMutant = Mutant & {
  readonly line: number;
  /** The ids of the journeys that run the weakened code. */
  readonly journeys: readonly string[];
} & (
    | { readonly verdict: 'noticed'; readonly noticed: Notice }
    | { readonly verdict: 'unnoticed' | 'inconclusive'; readonly meaning: string }
  );

export interface Column extends Place, Pick<Mutant, 'id' | 'operator' | 'description'> {
  readonly killedBy: readonly string[];
  /** `false` for a mutant that was tried only to find some journey a kill. It counts in no score. */
  readonly scored: boolean;
}

export interface Unguarded extends Place {
  /** Absent for a whole file. */
  readonly function?: string;
  readonly mutants: number;
  /** Whether any journey so much as runs it. */
  readonly reached: boolean;
}

export interface FrozenGroup {
  readonly file: string;
  /** Of the outermost group or journey that has the tag. */
  readonly titlePath: readonly string[];
  /** Ids, those with no kill first. */
  readonly journeys: readonly string[];
}

export interface AuditTraffic {
  /** From 0 to 1: each screen's score, weighted by its views. Null if the audit has no score. */
  readonly score: number | null;
  /** The share of the traffic on routes that no audited journey visits. */
  readonly drift: number;
  /** Visits 90% of the traffic that all the journeys do, with the journeys that it needs. `share` is of all traffic. */
  readonly smallestSet: { readonly journeys: readonly string[]; readonly ms: number; readonly share: number };
  /** How the views were counted, in a sentence. */
  readonly method: string;
}

export interface Audit {
  readonly version: 1;
  /** A hash of the project's files. */
  readonly source: string;
  /** No paths, base or tags narrowed it. */
  readonly isWhole: boolean;
  readonly outcome: Outcome;
  /** Present if the score comes from only some of the mutants. */
  readonly sample?: Sample;
  readonly journeys: readonly AuditedJourney[];
  readonly suiteMutants: readonly AuditedSuiteMutant[];
  /** The mutants that some journey reaches, by file and line. */
  readonly matrix: readonly Column[];
  /** With the journeys that these need. */
  readonly smallestSet: { readonly journeys: readonly string[]; readonly ms: number };
  readonly unguarded: readonly Unguarded[];
  /** Groups with a journey that has no kill come first. */
  readonly frozen: readonly FrozenGroup[];
  /** Present where the config names traffic. */
  readonly traffic?: AuditTraffic;
}

export interface Audited {
  readonly audit: Audit;
  /** The verdicts of the app's mutants, as `run` gives them. */
  readonly report: Report;
}
