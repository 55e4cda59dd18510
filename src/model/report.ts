// `report.json`: the full record of a run, from which every other report is drawn.

import type { Change, SkippedFile } from '../project/change.js';
import type { Failure, Journey } from './journey.js';
import type { LineAccount, Mutant } from './mutant.js';
import type { Suggestion } from './suggestion.js';
import type { AffectedScreens, Exposure } from './traffic.js';
import type { Verdict } from './verdict.js';

/** One journey, run once: with the mutant on, or as its control. */
export interface JourneyResult {
  readonly journey: string;
  readonly control: boolean;
  readonly status: 'passed' | 'failed' | 'skipped' | 'infrastructure';
  /** Whether the mutant's line ran. */
  readonly executed: boolean;
  readonly ms: number;
  readonly failure?: Failure;
}

export interface JudgedMutant extends Mutant {
  readonly verdict: Verdict;
  /** The ids of the journeys that reach the line. */
  readonly reachedBy: readonly string[];
  readonly trials: readonly JourneyResult[];
  /** The id of the mutant that was planned for the line, and only kept the app from starting. */
  readonly replaces?: string;
  /** For a survivor, where the config names traffic: the screens on which its line runs. */
  readonly traffic?: Exposure;
  /** For a survivor, after `suggest`: the assertion that kills it. */
  readonly suggestion?: Suggestion;
}

export interface ReportedJourney extends Journey {
  /**
   * How the journey does with no mutant on. A `known-failure` fails on the plain source too, while one that is
   * `broken-by-waylay` fails only once instrumented. Both are set aside.
   */
  readonly standing: 'sound' | 'flaky' | 'skipped' | 'known-failure' | 'broken-by-waylay' | 'infrastructure';
  readonly ms: number;
  readonly failure?: Failure;
}

export interface ReportedFile {
  readonly path: string;
  readonly source: string;
  /** In source order, suppressed ones included. */
  readonly mutants: readonly JudgedMutant[];
  readonly lines: readonly LineAccount[];
}

/** The part of an audit's mutants that its score rests on. */
export interface Sample {
  readonly seed: number;
  /** How many mutants the score rests on, and how many there are. */
  readonly size: number;
  readonly population: number;
  /** With 95% confidence, the score of them all lies within this. */
  readonly interval: readonly [low: number, high: number];
}

/** Only a run that finished and can be trusted may have a score. `scoreOf` says when it has none even so. */
export type Outcome =
  | { readonly kind: 'done'; readonly score: number | null }
  | { readonly kind: 'untrusted'; readonly cause: string; readonly remedy: string }
  | { readonly kind: 'interrupted' }
  /** From `list`, which runs nothing. */
  | { readonly kind: 'planned' };

/** A mutant, and the first check that stopped it, with the time that it took to. */
export interface CheckRow {
  readonly mutant: string;
  readonly stop?: { readonly by: 'check' | 'journeys'; readonly name: string; readonly ms: number };
}

export interface CheckTable {
  /** Cheapest first, each with its time on the plain source. */
  readonly order: readonly { readonly name: string; readonly ms: number }[];
  readonly setAside: readonly { readonly name: string; readonly why: 'fails' | 'flaky'; readonly message: string }[];
  /** Those that nothing stops come first. */
  readonly rows: readonly CheckRow[];
}

/** Marks the report of one shard, which lists only its own share of the mutants. */
export interface ShardStamp {
  /** From 1. */
  readonly index: number;
  readonly count: number;
  readonly commit: string;
  /** Hashes of the files, and of the flags that bear on verdicts. */
  readonly source: string;
  readonly settings: string;
  /** Its verifier was trusted or hidden, so its kills go in no ledger. */
  readonly guarded: boolean;
  /** The ids of the mutants of all the shards, in the plan's order. */
  readonly mutants: readonly string[];
}

export interface Report {
  readonly version: 1;
  readonly shard?: ShardStamp;
  readonly outcome: Outcome;
  /** Present if the score is an audit's estimate from some of the mutants. */
  readonly sample?: Sample;
  /** True after `--exact`, which gives each survivor the whole suite. */
  readonly exact?: boolean;
  readonly base?: Change['base'];
  /** The names of the runners used. Empty when nothing was started. */
  readonly runners: readonly string[];
  readonly files: readonly ReportedFile[];
  readonly skipped: readonly SkippedFile[];
  readonly journeys: readonly ReportedJourney[];
  /** Present where the config names traffic. */
  readonly touched?: AffectedScreens;
  /** Present after `--checks`. */
  readonly checks?: CheckTable;
  readonly warnings: readonly string[];
  readonly ms: number;
}

export type JourneysById = ReadonlyMap<string, ReportedJourney>;

export function journeysOf(report: Pick<Report, 'journeys'>): JourneysById {
  return new Map(report.journeys.map((journey) => [journey.id, journey]));
}
