// `audit.json`: how much a green run of the suite means, journey by journey.
import type { Mutant } from '../plan/mutant.js';
import type { Outcome, ReportedJourney } from '../report/report.js';
import type { Place } from '../trials/journey.js';

export const findingKinds = ['swallowed', 'never-ran', 'no-assertion', 'passes-blank', 'no-kills'] as const;

/** At an assertion, which may be in a helper, or else at the journey itself. */
export interface Finding extends Place {
  readonly kind: (typeof findingKinds)[number];
  readonly code?: string;
}

/** The signs of a journey's `row`. */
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
  readonly findings: readonly Finding[];
  /** The kinds of finding that could not be looked for to the end, so that their absence says nothing. */
  readonly unchecked: readonly Finding['kind'][];
  /** One sign for each mutant of `matrix`. */
  readonly row: string;
}

export type Notice =
  | { readonly how: 'red'; readonly journey: string }
  /** The weakened journey lets this mutant through. The ledger has the kill. */
  | { readonly how: 'lost-kill'; readonly journey: string; readonly mutant: string };

export type AuditedSuiteMutant = Mutant & { readonly line: number } & (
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

export interface Sample {
  readonly seed: number;
  /** How many mutants the score rests on, and how many there are. */
  readonly size: number;
  readonly population: number;
  /** With 95% confidence, the score of them all lies within this. */
  readonly interval: readonly [low: number, high: number];
}

export interface Audit {
  readonly version: 1;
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
}
