// The job of `run --map`: run the suite once, and store which journeys enter which functions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtlas } from '../atlas/atlas.js';
import { chartsOf, probeFunctions } from '../atlas/charting.js';
import { inputsOf } from '../atlas/shortcut.js';
import { ExitStatus, WaylayError } from '../errors.js';
import { listAppFiles } from '../project/changes.js';
import { count } from '../report/text.js';
import { onStage } from '../trials/stage.js';
import { blindRealm, noProbeHit } from '../trials/unreached.js';
import { firstArrangement } from '../twin/arrangement.js';
import { inWorkspace, type JourneyOptions } from './workspace.js';

/** Resolves to a sentence on what was stored, or to undefined if it is interrupted. */
export function storeMap(options: JourneyOptions): Promise<string | undefined> {
  return inWorkspace(options, async (workspace) => {
    const { project } = workspace;
    const stageOptions = workspace.stageOptions();
    const paths = await listAppFiles(project);
    const files = probeFunctions(paths.map((path) => [path, readFileSync(join(project.dir, path), 'utf8')]));
    return onStage(stageOptions, async (stage) => {
      const switched = files.map(({ path, code }) => ({ path, code }));
      const lane = await stage.openLane({ files: switched, arrangement: firstArrangement(project, paths) });
      const { map } = await lane.survey({ abreast: !options.exact });
      if (map.loaded.size === 0) throw noProbeHit();
      const blind = blindRealm(map);
      if (blind)
        throw new WaylayError(
          `No map was stored: the probes cannot see into ${blind}.`,
          'Runs work without one, and map for themselves.',
          ExitStatus.untrusted,
        );

      const charts = chartsOf(files, map);
      const { journeys, surroundings } = workspace.redact({
        journeys: [...map.journeys],
        surroundings: [...map.surroundings],
      });
      await writeAtlas(project, {
        ...inputsOf(project, stage.tree, stageOptions.suites),
        charts,
        journeys,
        surroundings,
      });
      return `Stored the map of ${count(journeys.length, 'journey')} over ${count(map.loaded.size, 'file')} in .waylay/cache/.`;
    });
  });
}
