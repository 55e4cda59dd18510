// Runs the journeys that are the evidence once more on one side, to keep a trace and a video of each.
import { cpSync, mkdirSync, mkdtempSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { withEngine } from '../engine/engine.js';
import type { EngineContext } from '../engine/sandbox.js';
import { type Project, waylayPath } from '../project/project.js';
import { runnerNamed } from '../runners/choose.js';
import { withPrerequisites } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { TraceFiles } from './evidence.js';
import type { SuiteResults } from './suite-results.js';

export const mostTraced = 10;

export function canTrace({ runner }: Pick<SuiteJourney, 'runner'>): boolean {
  return runnerNamed(runner).keepsTraces ?? false;
}

export class Tracer {
  /** Playwright films with a program of its own, which may not be installed. */
  canFilm = true;

  constructor(
    private readonly userProject: Project,
    private readonly change: SuiteResults,
    private readonly scratch: string,
  ) {}

  /** By journey id. A run that does not end as the evidence says is not kept. */
  async trace(
    side: 'before' | 'after',
    options: EngineContext,
    ids: readonly string[],
  ): Promise<Map<string, TraceFiles>> {
    if (ids.length === 0) return new Map();
    options.onProgress({ kind: 'phase', message: `Tracing the journeys ${side} the change` });
    const { project } = options;
    const env = { ...project.config.env, ...(this.canFilm && { WAYLAY_VIDEO: '1' }) };
    const filming = { ...options, project: { ...project, config: { ...project.config, env } } };
    const suite = this.change.results.map(({ journey }) => journey);

    const tracesTo = mkdtempSync(join(this.scratch, 'traces-'));
    const traced = await withEngine(filming, { startup: this.change.startup, tracesTo }, async (engine) => {
      const kept = new Map<string, TraceFiles>();
      for (const journey of suite.filter(({ id }) => ids.includes(id))) {
        const began = Date.now();
        const { runs } = await engine.run({
          journeys: withPrerequisites(suite, [journey]),
          mostFailures: 1,
          limitMs: 300_000,
        });
        if (this.canFilm && runs.some(({ failure }) => /ffmpeg/i.test(failure?.message ?? ''))) return undefined;
        const { status } = runs.find((run) => run.journey.id === journey.id) ?? {};
        const folder = latestFolder(tracesTo, began);
        if (folder && status === (side === 'before' ? 'failed' : 'passed'))
          kept.set(journey.id, this.#keep(folder, `evidence/${journey.id}/${side}`));
      }
      return kept;
    }).catch((error) => {
      // The evidence stands without traces, so a budget that ends here costs only those.
      if (error === options.signal.reason) return new Map<string, TraceFiles>();
      throw error;
    });
    this.canFilm &&= traced !== undefined;
    return traced ?? this.trace(side, options, ids);
  }

  #keep(folder: string, place: string): TraceFiles {
    mkdirSync(waylayPath(this.userProject, 'out', place), { recursive: true });
    const copied = (pattern: string): string[] =>
      glob
        .sync(pattern, { cwd: folder })
        .sort()
        .map((name) => {
          cpSync(join(folder, name), waylayPath(this.userProject, 'out', place, basename(name)));
          return `.waylay/out/${place}/${basename(name)}`;
        });
    return { traces: copied('trace*.zip'), videos: copied('*.webm') };
  }
}

/** Each test has a folder, and the journey ran after all that it needs. */
function latestFolder(tracesTo: string, since: number): string | undefined {
  const [latest] = glob
    .sync('*/trace.zip', { cwd: tracesTo, absolute: true })
    .map((path) => ({ path, at: statSync(path).mtimeMs }))
    .filter(({ at }) => at >= since)
    .sort((a, b) => b.at - a.at);
  return latest && dirname(latest.path);
}
