// Drives one slot of the build directly, on an app whose switches are written by hand.
import { join } from 'node:path';
import { pino } from 'pino';
import type { SuiteJourney } from '../../src/runners/runner.js';
import type { Attempt, AttemptRequest } from '../../src/slot/attempt.js';
import type { SwitchedFile } from '../../src/slot/sites.js';
import { repository } from '../support/index.js';

export interface Bench {
  /** The whole suite, with no mutant on. */
  readonly map: Attempt;
  /** The project's folder in the copy. */
  readonly dir: string;
  readonly warnings: ReadonlySet<string>;
  /** The journeys with these titles, in suite order. */
  titled(...titles: string[]): SuiteJourney[];
  attempt(request: Partial<AttemptRequest>): Promise<Attempt>;
  close(): Promise<void>;
}

/** Hosts are started from the build's files, and Vite does not compile `.cts`, so the sources will not do. */
export const built = <Module>(path: string): Promise<Module> =>
  import(/* @vite-ignore */ join(repository, 'dist/src', path));

export async function openBench(dir: string, files: readonly SwitchedFile[] = []): Promise<Bench> {
  const { openProject } = await built<typeof import('../../src/project/project.js')>('project/project.js');
  const { chooseSuites } = await built<typeof import('../../src/runners/choose.js')>('runners/choose.js');
  const { Slot } = await built<typeof import('../../src/slot/slot.js')>('slot/slot.js');
  const { createRunFolder } = await built<typeof import('../../src/twin/run-folder.js')>('twin/run-folder.js');
  const { freezeSourceTree } = await built<typeof import('../../src/twin/source-tree.js')>('twin/source-tree.js');
  const { copiedStoreKinds } =
    await built<typeof import('../../src/engine/copied-stores.js')>('engine/copied-stores.js');

  const project = await openProject(dir);
  const { suites } = chooseSuites(dir, project.config);
  const folder = await createRunFolder();
  const tree = await freezeSourceTree(dir, join(folder.dir, 'source'), () => false);
  const storeKinds = copiedStoreKinds(project.config);
  const setup = { project, tree, suites, files, runDir: folder.dir, slot: 0, storeKinds, startup: { builds: [] } };
  const slot = await Slot.open(setup, pino({ enabled: false })).catch(async (error) => {
    await folder.remove();
    throw error;
  });
  const attempt: Bench['attempt'] = (request) =>
    slot.attempt({ journeys: 'all', start: 'fresh', limitMs: 60_000, ...request });
  const close = () => slot.close().then(folder.remove);
  const map = await attempt({ start: 'cold', goesOn: () => true }).catch(async (error) => {
    await close();
    throw error;
  });
  const journeys = map.runs.map(({ journey }) => journey);
  return {
    map,
    dir: slot.twin.dir,
    warnings: slot.twin.warnings,
    titled: (...titles) => journeys.filter((journey) => titles.includes(titleOf(journey))),
    attempt,
    close,
  };
}

/** The command runner's journeys are files, such as `journeys/1-prices`. AVA's equal titles are numbered. */
export function titleOf({ titlePath }: SuiteJourney): string {
  return String(titlePath.at(-1)).replace(/^journeys\/\d-| #2$/, '');
}

/** Each run as `title status`. */
export function outcomes({ runs }: Pick<Attempt, 'runs'>): string[] {
  return runs.map(({ journey, status }) => `${titleOf(journey)} ${status}`);
}

export async function onBench(
  dir: string,
  files: readonly SwitchedFile[],
  work: (bench: Bench) => Promise<void> | void,
): Promise<void> {
  const bench = await openBench(dir, files);
  try {
    await work(bench);
  } finally {
    await bench.close();
  }
}
