// The `replay` job: the journeys of one mutant's verdict, run again with it on.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ExitStatus, WaylayError } from '../base/errors.js';
import { type Engine, withEngine } from '../engine/engine.js';
import type { JourneyResult, JudgedMutant, Report } from '../model/report.js';
import { waylayPath } from '../project/project.js';
import { usesReactCompiler } from '../project/react-compiler.js';
import { findMutant, readReport } from '../report/read.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import { type JourneyOptions, withSession } from '../session/session.js';
import { wasHit } from '../slot/coverage.js';
import { switchFiles } from '../slot/switch-files.js';
import { mapUnlessKept, runnerAfter } from './last-run.js';

export interface ReplayOptions extends JourneyOptions {
  readonly headed?: boolean;
  readonly trace?: boolean;
}

export interface Replay {
  readonly report: Report;
  readonly mutant: JudgedMutant;
  readonly trials: readonly JourneyResult[];
  /** Where the traces are, relative to the project. */
  readonly tracesIn?: string;
}

/** It changes neither the reports nor the ledger. */
export function replay(id: string, options: ReplayOptions): Promise<Replay> {
  const report = readReport({ dir: options.cwd ?? process.cwd() });
  const mutant = findMutant(report, id);

  return withSession({ ...options, runner: runnerAfter(report, options) }, async (session) => {
    const { project } = session;
    const source = unchangedSource(project.dir, report, mutant);
    const tracesIn = options.trace ? `.waylay/out/replay/${mutant.id}` : undefined;
    const tracesTo = tracesIn && waylayPath(project, 'out', 'replay', mutant.id);
    if (tracesTo) rmSync(tracesTo, { recursive: true, force: true });

    const context = session.engineContext();
    const instrumented = switchFiles([
      { path: mutant.file, source, mutants: [mutant], usesReactCompiler: usesReactCompiler(project, mutant.file) },
    ]);
    const isWatched = options.headed || tracesTo;
    const { journeys, mapping, trials } = await withEngine(context, { instrumented }, async (engine) => {
      await mapUnlessKept(engine);
      const journeys = journeysFor(engine, mutant);
      const trials = isWatched ? undefined : await runWithMutant(engine, journeys);
      return { journeys, mapping: engine.mapping, trials };
    });
    // Only the journeys of the replay are shown or traced, so they get an engine other than the map's.
    const watched = { instrumented, mapping, headed: options.headed, tracesTo };
    const made = trials ?? (await withEngine(context, watched, (engine) => runWithMutant(engine, journeys)));
    const fault = made.find(({ status }) => status === 'infrastructure')?.failure;
    if (!fault) return { report, mutant, trials: made, tracesIn };
    const remedy = options.headed ? '--headed needs a display. Without one, use --trace.' : 'Try again.';
    throw new WaylayError(`The replay could not run: ${fault.message}`, remedy, ExitStatus.untrusted);
  });
}

/** The proof of a kill, or else the journeys that reach the line, or else the whole suite. */
function journeysFor({ history, instrumented }: Engine, { verdict, reachedBy }: JudgedMutant): Journeys {
  const { suite } = history;
  const proof = verdict.kind === 'killed' ? suite.filter(({ id }) => verdict.sequence.includes(id)) : [];
  const mapped = instrumented.sites.flatMap((site) => history.reaching(site));
  const reaching = suite.filter((journey) => reachedBy.includes(journey.id) || mapped.includes(journey));
  return [proof, withSetupAndTeardown(suite, reaching)].find(({ length }) => length > 0) ?? suite;
}

/** The mutant is part of the build, so it is on in every realm. */
async function runWithMutant(engine: Engine, journeys: Journeys): Promise<JourneyResult[]> {
  engine.context.onProgress({ kind: 'phase', message: 'Running the journeys with the mutant on' });
  const sources = { kind: 'forced-on', site: 0 } as const;
  const { runs, sites } = await engine.run({
    journeys,
    start: 'cold',
    site: 0,
    sources,
    stopEndlessLoop: true,
    mostFailures: 1,
  });
  const executed = wasHit(sites.get(0));
  return runs.flatMap(({ journey, status, ms, failure }): JourneyResult[] =>
    status === 'blocked' ? [] : [{ journey: journey.id, control: false, status, executed, ms, failure }],
  );
}

function unchangedSource(dir: string, report: Report, { file }: JudgedMutant): string {
  const source = report.files.find(({ path }) => path === file)?.source;
  if (existsSync(join(dir, file)) && readFileSync(join(dir, file), 'utf8') === source) return source;
  throw new WaylayError(
    `${file} has changed since the last run.`,
    'Run `npx waylay run` again, and replay a mutant of that run.',
  );
}
