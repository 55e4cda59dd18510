// The `replay` job: the journeys of one mutant's verdict, run again with it on.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ExitStatus, WaylayError } from '../errors.js';
import type { RunnerName } from '../project/config-schema.js';
import { waylayPath } from '../project/project.js';
import { findMutant, readReport } from '../report/read.js';
import type { JudgedMutant, Report, Trial } from '../report/report.js';
import { usableJourneys } from '../trials/map.js';
import { complete, reaching } from '../trials/selection.js';
import { wasHit } from '../trials/sightings.js';
import { switchFiles } from '../trials/sites.js';
import { onStage } from '../trials/stage.js';
import { firstArrangement } from '../twin/arrangement.js';
import { inWorkspace, type JourneyOptions } from './workspace.js';

export interface ReplayOptions extends JourneyOptions {
  readonly headed?: boolean;
  readonly trace?: boolean;
}

export interface Replay {
  readonly report: Report;
  readonly mutant: JudgedMutant;
  readonly trials: readonly Trial[];
  /** Where the traces are, relative to the project. */
  readonly recordedIn?: string;
}

/** Resolves to undefined if it is interrupted. It changes neither the reports nor the ledger. */
export function replay(id: string, options: ReplayOptions): Promise<Replay | undefined> {
  const report = readReport({ dir: options.cwd ?? process.cwd() });
  const mutant = findMutant(report, id);
  const runner =
    options.command === undefined && report.runners.length === 1 ? (report.runners[0] as RunnerName) : undefined;

  return inWorkspace({ ...options, runner: options.runner ?? runner }, async (workspace) => {
    const { project } = workspace;
    const source = unchangedSource(project.dir, report, mutant);
    const recordedIn = options.trace ? `.waylay/out/replay/${mutant.id}` : undefined;
    const recordTo = recordedIn && waylayPath(project, 'out', 'replay', mutant.id);
    if (recordTo) rmSync(recordTo, { recursive: true, force: true });

    const trials = await onStage(workspace.stageOptions(), async (stage) => {
      const { files } = switchFiles([{ path: mutant.file, source, mutants: [mutant] }]);
      const mapper = await stage.openLane({ files, arrangement: firstArrangement(project, [mutant.file]) });
      const { map, arrangement } = await mapper.survey();
      const watched = options.headed || recordTo;
      if (watched) await mapper.close();
      const lane = watched ? await stage.openLane({ files, arrangement, headed: options.headed, recordTo }) : mapper;

      const suite = usableJourneys(map);
      const { verdict } = mutant;
      const proof = verdict.kind === 'killed' ? suite.filter(({ id }) => verdict.sequence.includes(id)) : [];
      const sighting = map.sites.get(0);
      const reach = wasHit(sighting) ? complete(suite, reaching(suite, sighting)) : [];
      const journeys = [proof, reach, suite].find(({ length }) => length > 0) ?? [];
      workspace.onProgress({ kind: 'phase', message: 'Running the journeys with the mutant on' });
      const attempt = await lane.attempt({
        journeys,
        start: 'cold',
        site: 0,
        sources: { kind: 'baked', site: 0 },
        endSpin: true,
      });
      const trouble = attempt.runs.find(({ status }) => status === 'infrastructure')?.failure;
      if (trouble)
        throw new WaylayError(
          `The replay could not run: ${trouble.message}`,
          options.headed ? '--headed needs a display. Without one, use --trace.' : 'Try again.',
          ExitStatus.untrusted,
        );
      const executed = wasHit(attempt.sites.get(0));
      return attempt.runs.flatMap(({ journey, status, ms, failure }): Trial[] =>
        status === 'blocked' ? [] : [{ journey: journey.id, control: false, status, executed, ms, failure }],
      );
    });
    return trials && { report, mutant, trials: workspace.redact(trials), recordedIn };
  });
}

function unchangedSource(dir: string, report: Report, { file }: JudgedMutant): string {
  const source = report.files.find(({ path }) => path === file)?.source;
  if (existsSync(join(dir, file)) && readFileSync(join(dir, file), 'utf8') === source) return source;
  throw new WaylayError(
    `${file} has changed since the last run.`,
    'Run `npx waylay run` again, and replay a mutant of that run.',
  );
}
