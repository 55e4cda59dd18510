// Attempts outside a judgement. For an audit, they may break the journeys themselves.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SuiteSwitches } from '../probe/suite-probe.cjs';
import { switchesFile } from '../probe/suite-terms.cjs';
import type { Journeys } from '../runners/dependencies.js';
import type { JourneyRun } from '../runners/runner.js';
import type { Twin } from '../twin/twin.js';
import type { Attempt, Attempter, AttemptRequest } from './attempt.js';

export interface SuiteEdits extends SuiteSwitches {
  /** Texts over files that the runner reads anew for each journey, by path. */
  readonly texts?: ReadonlyMap<string, string>;
  /** Journeys to run first, unedited. */
  readonly prelude?: Journeys;
}

export interface RunOnceRequest
  extends Pick<AttemptRequest, 'journeys' | 'site' | 'sources' | 'limitMs' | 'stopEndlessLoop' | 'record'> {
  /** Default: `fresh`. */
  readonly start?: 'fresh' | 'cold';
  readonly suiteEdits?: SuiteEdits;
  /** End the attempt once this many journeys have hung. */
  readonly mostHangs?: number;
  /** Or once this many have failed in any way. */
  readonly mostFailures?: number;
}

/** From now on, the twin's processes have a probe for the suite's own code. */
export function setSuiteSwitches({ channel }: Twin, { byJourney, elsewhere }: SuiteSwitches = { byJourney: {} }): void {
  const file = join(channel.dir, switchesFile);
  writeFileSync(`${file}.new`, JSON.stringify({ byJourney, elsewhere }));
  renameSync(`${file}.new`, file);
}

/** Runs the journeys on a newly started twin, and goes on past those that fail. */
export async function runOnce(asked: RunOnceRequest, twin: Twin, attempt: Attempter): Promise<Attempt> {
  const { suiteEdits, mostHangs, mostFailures, start = 'fresh', ...request } = asked;
  let [hangs, failures] = [0, 0];
  const goesOn = ({ failure }: JourneyRun): boolean =>
    ++failures !== mostFailures && (failure?.how !== 'hang' || ++hangs !== mostHangs);
  if (!suiteEdits) return attempt({ ...request, start, goesOn });

  // The twin starts before the edits are made, since a start puts its files back and runs the last teardown.
  const started = await attempt({ ...request, journeys: suiteEdits.prelude ?? [], start, goesOn: () => true });
  if (started.startFailure || started.crash) return { ...started, runs: [] };
  const texts = [...(suiteEdits.texts ?? [])].map(([path, text]) => {
    const file = join(twin.dir, path);
    return { file, text, original: readFileSync(file) };
  });
  try {
    for (const { file, text } of texts) writeFileSync(file, text);
    setSuiteSwitches(twin, suiteEdits);
    return await attempt({ ...request, start: 'warm', goesOn });
  } finally {
    setSuiteSwitches(twin);
    for (const { file, original } of texts) writeFileSync(file, original);
  }
}
