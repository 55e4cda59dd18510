// How much proof a kill needs.

/** What a run has seen of a journey. */
export interface TrackRecord {
  readonly passes: number;
  /** It has both passed and failed with no mutant on. */
  readonly flaky: boolean;
  /** It has failed with no mutant on when it was run again on a used twin, as one that signs up a fixed name does. */
  readonly needsFreshTwin?: boolean;
}

/** By journey id. */
export type TrackRecords = ReadonlyMap<string, TrackRecord>;

export interface RequiredRuns {
  /** Failures in a row with the mutant on. */
  readonly failures: number;
  /** Passes with it off. */
  readonly controls: number;
  /** Controls that may fail along the way. */
  readonly allowedControlFailures: number;
}

const worstFlakeRate = 1 / 3;
const falseKillBound = 1 / 500;

/** The greatest chance that a journey which fails at random, up to one time in three, shows this record. */
function chanceOf(failures: number, passes: number): number {
  const rate = Math.min(worstFlakeRate, failures / (failures + passes));
  return rate ** failures * (1 - rate) ** passes;
}

/**
 * The fewest failures that bring the chance of a fluke under the bound. A journey that keeps passing earns trust.
 * `isSecondWay` says that another way of repeating did not confirm the kill. A journey that is flaky, and not yet known
 * to be, then gets a second chance of a false kill, so two more failures are needed.
 */
export function requiredRuns({ passes, flaky }: TrackRecord, isSecondWay = false): RequiredRuns {
  if (flaky) return { failures: 12, controls: 4, allowedControlFailures: 8 };
  let failures = 2;
  while (chanceOf(failures, passes + 1) > falseKillBound) failures++;
  return { failures: failures + (isSecondWay ? 2 : 0), controls: 1, allowedControlFailures: 0 };
}

/** How many of a kill's failures must come in the suite's own order. A flaky journey could fail there by chance. */
export function failuresInOrder({ flaky }: TrackRecord): number {
  return flaky ? Math.ceil(Math.log(falseKillBound) / Math.log(worstFlakeRate)) : 1;
}
