// Runs the journeys that are the evidence once more on one side, to keep a trace and a video of each.
import { cpSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { type Project, waylayPath } from '../project/project.js';
import type { SuiteJourney } from '../runners/runner.js';
import { withNeeds } from '../trials/selection.js';
import type { StageOptions } from '../trials/stage.js';
import type { Recording } from './evidence.js';
import { onStageToTheEnd, type Side } from './side.js';

export const mostRecorded = 10;

export function canRecord({ runner }: Pick<SuiteJourney, 'runner'>): boolean {
  return runner === 'playwright';
}

export class Recorder {
  /** Playwright films with a program of its own, which may not be installed. */
  canFilm = true;

  constructor(
    private readonly home: Project,
    private readonly change: Side,
  ) {}

  /** By journey id. A run that does not end as the evidence says is not kept. */
  async record(
    side: 'before' | 'after',
    options: StageOptions,
    ids: readonly string[],
  ): Promise<Map<string, Recording>> {
    if (ids.length === 0) return new Map();
    options.onProgress({ kind: 'phase', message: `Recording the journeys ${side} the change` });
    const { project } = options;
    const env = { ...project.config.env, ...(this.canFilm && { WAYLAY_VIDEO: '1' }) };
    const filming = { ...options, project: { ...project, config: { ...project.config, env } } };
    const suite = this.change.results.map(({ journey }) => journey);

    const recordings = await onStageToTheEnd(filming, async (stage) => {
      const recordTo = join(dirname(stage.tree.dir), 'recordings');
      const lane = await stage.openLane({ files: [], arrangement: this.change.arrangement, recordTo });
      const kept = new Map<string, Recording>();
      for (const journey of suite.filter(({ id }) => ids.includes(id))) {
        const began = Date.now();
        const { runs } = await lane.attempt({
          journeys: withNeeds(suite, [journey]),
          start: 'fresh',
          limitMs: 300_000,
        });
        if (this.canFilm && runs.some(({ failure }) => /ffmpeg/i.test(failure?.message ?? ''))) return undefined;
        const { status } = runs.find((run) => run.journey.id === journey.id) ?? {};
        const folder = latestFolder(recordTo, began);
        if (folder && status === (side === 'before' ? 'failed' : 'passed'))
          kept.set(journey.id, this.#keep(folder, `evidence/${journey.id}/${side}`));
      }
      return kept;
    });
    this.canFilm &&= recordings !== undefined;
    return recordings ?? this.record(side, options, ids);
  }

  #keep(folder: string, place: string): Recording {
    mkdirSync(waylayPath(this.home, 'out', place), { recursive: true });
    const copied = (pattern: string): string[] =>
      glob
        .sync(pattern, { cwd: folder })
        .sort()
        .map((name) => {
          cpSync(join(folder, name), waylayPath(this.home, 'out', place, basename(name)));
          return `.waylay/out/${place}/${basename(name)}`;
        });
    return { traces: copied('trace*.zip'), videos: copied('*.webm') };
  }
}

/** Each test has a folder, and the journey ran after all that it needs. */
function latestFolder(recordTo: string, since: number): string | undefined {
  const [latest] = glob
    .sync('*/trace.zip', { cwd: recordTo, absolute: true })
    .map((path) => ({ path, at: statSync(path).mtimeMs }))
    .filter(({ at }) => at >= since)
    .sort((a, b) => b.at - a.at);
  return latest && dirname(latest.path);
}
