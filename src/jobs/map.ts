// The job of `run --map`: run the suite once, and store which journeys enter which functions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAbort } from '../base/abort.js';
import { ExitStatus, WaylayError } from '../base/errors.js';
import { count } from '../base/text.js';
import { withEngine } from '../engine/engine.js';
import { noProbeHit, realmWithNoProbe } from '../judge/unreached.js';
import { coverageByFile, type ProbedFile, probeFunctions } from '../mapping/stored/function-coverage.js';
import { inputsOf } from '../mapping/stored/shortcut.js';
import { writeStoredMap } from '../mapping/stored/stored-map.js';
import { listAppFiles } from '../project/changes.js';
import { type JourneyOptions, withSession } from '../session/session.js';

/** Resolves to a sentence on what was stored. */
export function storeMap(options: JourneyOptions): Promise<string> {
  return withSession(options, async (session) => {
    const { project, signal } = session;
    const context = session.engineContext();
    const files: ProbedFile[] = [];
    for (const path of await listAppFiles(project)) {
      await checkAbort(signal);
      files.push(...probeFunctions(path, readFileSync(join(project.dir, path), 'utf8'), files.at(-1)));
    }
    const instrumented = { files: files.map(({ path, code }) => ({ path, code })), sites: [], unplaced: new Map() };
    return withEngine(context, { instrumented, exact: options.exact }, async (engine) => {
      const map = await engine.map({ records: true });
      if (map.loaded.size === 0) throw noProbeHit();
      const unprobed = realmWithNoProbe(map);
      if (unprobed)
        throw new WaylayError(
          `No map was stored: the probes cannot see into ${unprobed}.`,
          'Runs work without one, and map for themselves.',
          ExitStatus.untrusted,
        );
      const { journeys, environment, sharedState } = map;
      await writeStoredMap(project, {
        ...inputsOf(project, engine.tree, context.suites),
        journeys: [...journeys],
        environment: [...environment],
        sharedState,
        coverage: coverageByFile(files, map),
      });
      await engine.storeRecords();
      return `Stored the map of ${count(journeys.length, 'journey')} over ${count(map.loaded.size, 'file')} in .waylay/cache/.`;
    });
  });
}
