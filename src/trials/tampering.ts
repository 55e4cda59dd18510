// Attempts for an audit: with the journeys themselves broken, or with others run first to prepare the twin.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SuiteSwitches } from '../probe/suite-probe.cjs';
import { switchesFile } from '../probe/suite-terms.cjs';
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import type { Twin } from '../twin/twin.js';
import type { Attempt, AttemptRequest } from './attempt.js';
import type { Attempter } from './inquiry.js';

export interface Tampering extends SuiteSwitches {
  /** Texts over files that the runner reads anew for each journey, by path. */
  readonly texts?: ReadonlyMap<string, string>;
  /** Journeys to run first, as they are. */
  readonly prelude?: readonly SuiteJourney[];
}

export interface Screening extends Pick<AttemptRequest, 'site' | 'sources' | 'limitMs' | 'endSpin' | 'hurry'> {
  readonly journeys: readonly SuiteJourney[];
  readonly tampering?: Tampering;
  /** It ends once this many journeys have hung. */
  readonly mostHangs: number;
}

/** From now on, the twin's processes have a probe for the suite. */
export function setSuiteSwitches({ channel }: Twin, { byJourney, elsewhere }: SuiteSwitches = { byJourney: {} }): void {
  const file = join(channel.dir, switchesFile);
  writeFileSync(`${file}.new`, JSON.stringify({ byJourney, elsewhere }));
  renameSync(`${file}.new`, file);
}

/** Runs the journeys on a fresh twin, and goes on past those that fail. */
export async function screen(screening: Screening, twin: Twin, attempt: Attempter): Promise<Attempt> {
  const { tampering, mostHangs, ...request } = screening;
  let hangs = 0;
  const goesOn = ({ failure }: JourneyRun): boolean => failure?.how !== 'hang' || ++hangs < mostHangs;
  if (!tampering) return attempt({ ...request, start: 'fresh', goesOn });

  // The twin starts before anything is tampered with, since a start puts its files back and runs the last teardown.
  const started = await attempt({ ...request, journeys: tampering.prelude ?? [], start: 'fresh', goesOn: () => true });
  if (started.startFailure || started.crash) return { ...started, runs: [] };
  const texts = [...(tampering.texts ?? [])].map(([path, text]) => {
    const file = join(twin.dir, path);
    return { file, text, original: readFileSync(file) };
  });
  try {
    for (const { file, text } of texts) writeFileSync(file, text);
    setSuiteSwitches(twin, tampering);
    return await attempt({ ...request, start: 'warm', goesOn });
  } finally {
    setSuiteSwitches(twin);
    for (const { file, original } of texts) writeFileSync(file, original);
  }
}

/** Runs `company` ahead of whatever is asked. How those journeys end is left out, and stops nothing. */
export function inCompany(company: readonly SuiteJourney[], attempt: Attempter): Attempter {
  return async (request) => {
    const { journeys, goesOn } = request;
    if (journeys === 'all' || company.length === 0) return attempt(request);
    const isAsked = ({ id }: SuiteJourney): boolean => journeys.some((journey) => journey.id === id);
    const made = await attempt({
      ...request,
      journeys: [...company, ...journeys.filter(({ id }) => !company.some((journey) => journey.id === id))],
      goesOn: (run) => !isAsked(run.journey) || (goesOn?.(run) ?? false),
    });
    return { ...made, runs: made.runs.filter(({ journey }) => isAsked(journey)) };
  };
}
