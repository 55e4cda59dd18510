// The verdicts. Each carries its proof, so one that has none cannot be built.

import type { SurvivorEffect } from './difference.js';
import type { Failure, Step } from './journey.js';
import type { Suppression } from './mutant.js';

type NonEmpty<T> = readonly [T, ...T[]];

/** The mutant was on and executed, a journey failed, and that journey passes without it. */
export interface Killed extends Failure {
  readonly kind: 'killed';
  /** The id of the journey that failed. */
  readonly journey: string;
  /** The journeys to run, in order on a fresh twin, to see the failure. It ends with `journey`. */
  readonly sequence: NonEmpty<string>;
  /** The app did not start or load, so any journey would have failed. */
  readonly stopsStart?: true;
}

/**
 * The mutant was on and executed, and the journeys that reach it passed, with those seen to depend on them. If its value
 * never differed in the map's run, only one of them needs to run with it on.
 */
export interface Survived extends SurvivorEffect {
  readonly kind: 'survived';
  /** `never-differed`: the journeys need other data. `nothing-looked`: they need an assertion. */
  readonly why: 'never-differed' | 'nothing-looked';
  /** The probes cannot compare this mutant's value with the original's, so `nothing-looked` is only assumed. */
  readonly uncompared?: true;
  /**
   * The journeys that run its line and pass, each with the step at which the line first ran. For `never-differed`, most
   * of them passed only in the map's run, with the mutant off.
   */
  readonly passed: NonEmpty<{ readonly journey: string; readonly step?: Step }>;
  /** Present if other survivors show the same gap in the journeys. */
  readonly hole?: Hole;
}

export interface Hole {
  /** That of one of its mutants. */
  readonly id: string;
  /** They are on one guard, or are an emptied function and the removed calls to it, or change the same value. */
  readonly why: 'guard' | 'function' | 'difference';
}

/** No journey runs the line, and every realm of the twin reported in. */
export interface Unreached {
  readonly kind: 'unreached';
  /** Whether the twin so much as loaded the file. */
  readonly fileLoaded: boolean;
}

/** waylay cannot know. Counts in no score. */
export interface Inconclusive {
  readonly kind: 'inconclusive';
  readonly cause: 'flaky' | 'infrastructure' | 'known-failure' | 'instrumentation' | 'unseen' | 'blocked-host';
  readonly detail: string;
}

export interface NotRun {
  readonly kind: 'not-run';
  readonly cause: 'planned' | 'budget' | 'interrupted' | 'untrusted';
}

export interface Suppressed extends Suppression {
  readonly kind: 'suppressed';
}

export type Verdict = Killed | Survived | Unreached | Inconclusive | NotRun | Suppressed;
