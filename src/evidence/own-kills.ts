// Finds the mutants that only the change's own journeys kill. A run stops at the first killer, so older ones get a turn.
import type { JudgedMutant, Report } from '../report/report.js';
import { complete } from '../trials/selection.js';
import { wasHit } from '../trials/sightings.js';
import { switchFiles } from '../trials/sites.js';
import type { StageOptions } from '../trials/stage.js';
import type { Comparison } from './compare.js';
import { onStageToTheEnd, type Side } from './side.js';

export async function killedOnlyByOwn(
  options: StageOptions,
  { files }: Report,
  compared: readonly Comparison[],
  { results, arrangement }: Side,
): Promise<JudgedMutant[]> {
  const written = new Set(compared.filter(({ origin }) => origin !== 'unchanged').map(({ id }) => id));
  const suite = results.filter(({ status }) => status === 'passed').map(({ journey }) => journey);
  const isOwnKill = ({ verdict }: JudgedMutant): boolean => verdict.kind === 'killed' && written.has(verdict.journey);
  const olderOf = ({ reachedBy }: JudgedMutant) => suite.filter(({ id }) => reachedBy.includes(id) && !written.has(id));
  const isOpen = (mutant: JudgedMutant): boolean => isOwnKill(mutant) && olderOf(mutant).length > 0;
  const own = files.flatMap(({ mutants }) => mutants).filter(isOwnKill);
  if (!own.some(isOpen)) return own;

  options.onProgress({ kind: 'phase', message: 'Trying older journeys on what the new ones killed' });
  const switched = switchFiles(files.map((file) => ({ ...file, mutants: file.mutants.filter(isOpen) })));
  const limitMs = results.reduce((most, { ms }) => Math.max(most, 10 * ms), 45_000);
  return onStageToTheEnd(options, async (stage) => {
    const lane = await stage.openLane({ files: switched.files, arrangement });
    await lane.attempt({ journeys: [], start: 'fresh' });
    const alsoKilled = new Set<string>();
    for (const { site, mutant } of switched.sites) {
      const older = olderOf(own.find(({ id }) => id === mutant.id) as JudgedMutant);
      const request = { journeys: complete(suite, older), start: 'fresh', limitMs, endSpin: true } as const;
      const first = await lane.attempt({ ...request, site });
      const sighting = first.sites.get(site);
      // A switch cannot reach what ran in the build, or runs in a worker.
      const isOutOfReach = wasHit(sighting) && (sighting.duringBuild || sighting.realms.has('remote'));
      const { runs } = isOutOfReach
        ? await lane.attempt({ ...request, site, sources: { kind: 'baked', site } })
        : first;
      if (!runs.some(({ journey, status }) => status === 'failed' && !written.has(journey.id))) continue;
      const control = await lane.attempt({ ...request, journeys: runs.map(({ journey }) => journey) });
      if (control.runs.every(({ status }) => status === 'passed')) alsoKilled.add(mutant.id);
    }
    return own.filter(({ id }) => !alsoKilled.has(id));
  });
}
