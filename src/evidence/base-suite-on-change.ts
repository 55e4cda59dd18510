// The journeys that the change edits, skips or removes, run on its app as the base had them: what would they have said?
import { join } from 'node:path';
import { withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import type { EngineContext } from '../engine/sandbox.js';
import type { ReportedFile } from '../model/report.js';
import { repositoryPath } from '../project/paths.js';
import { chooseSuites } from '../runners/choose.js';
import { withPrerequisites } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import { wasHit } from '../slot/coverage.js';
import { reaching } from '../slot/selection.js';
import { createScratchRepository, sharePackages } from '../verifier/scratch-repository.js';
import { Swap } from '../verifier/swap.js';
import type { Base } from './base.js';
import type { Comparison } from './compare.js';
import type { JourneyResult } from './histories.js';
import { runOnOtherApp, type SuiteResults } from './suite-results.js';
import type { Trees } from './trees.js';

export interface BaseSuiteOnChange {
  /** By the id that each has in the base's suite. */
  readonly results: ReadonlyMap<string, JourneyResult>;
  /** Of those that the change no longer runs, the ones that reach a mutant of `files`. */
  readonly covering: ReadonlySet<string>;
  readonly startFailure?: string;
}

export interface BaseSuiteRequest {
  readonly options: EngineContext;
  readonly trees: Trees;
  readonly change: SuiteResults;
  readonly base: Base;
  readonly journeys: readonly Comparison[];
  readonly files: readonly ReportedFile[];
  readonly scratch: string;
}

export async function runBaseSuiteOnChange(request: BaseSuiteRequest): Promise<BaseSuiteOnChange> {
  const { trees, change, base, journeys, scratch } = request;
  const { project, onProgress } = request.options;
  const expected = base.own.results.map(({ journey }) => journey);
  const pathOf = ({ file }: SuiteJourney): string => repositoryPath(project, file);
  const edited = trees.swap.suite.filter((path) => trees.before.files.has(path));
  // Any journey may use a helper, a snapshot or other data. None uses another runner's test.
  const holdsTests = (path: string): boolean =>
    /\.(test|spec)\.[cm]?[jt]sx?$/.test(path) || expected.some((journey) => pathOf(journey) === path);
  const isShared = !edited.every(holdsTests);
  const dropped = journeys.filter(({ finding }) => finding === 'removed' || finding === 'newly-skipped');
  const isDropped = ({ id }: SuiteJourney): boolean => dropped.some(({ formerId }) => formerId === id);
  const failing = new Set(journeys.flatMap(({ finding, formerId }) => (finding === 'new-failure' ? formerId : [])));
  const wanted = base.own.results
    .flatMap(({ journey, status }) => (status === 'passed' && !failing.has(journey.id) ? journey : []))
    .filter((journey) => isShared || isDropped(journey) || edited.includes(pathOf(journey)));
  if (wanted.length === 0) return { results: new Map(), covering: new Set() };

  onProgress({ kind: 'phase', message: "Running the base's journeys on the change" });
  const copy = await createScratchRepository(project, join(scratch, 'former'), trees.commit);
  const swap = new Swap(trees.after, trees.before, trees.partOf, project.config);
  // The change's settings know how its app starts. They give way only where they may be what dropped a journey.
  swap.apply(copy.repository, wanted.some(isDropped) ? swap.paths : swap.suite);
  sharePackages(copy);
  const { build, start, url, reset } = project.config;
  const config = { ...base.ownConfig, build, start, url, reset };
  const options = {
    ...request.options,
    suites: [],
    project: { dir: copy.dir, repository: copy.repository, config },
  };
  const side = await runOnOtherApp(options, change, {
    journeys: withPrerequisites(expected, wanted),
    expected,
    matters: () => true,
  });

  const asked = side.startFailure ? [] : withPrerequisites(expected, wanted.filter(isDropped));
  return {
    results: new Map(side.results.map((result) => [result.journey.id, result])),
    covering: await coveringAmong(asked, options, side, request.files),
    startFailure: side.startFailure,
  };
}

async function coveringAmong(
  journeys: readonly SuiteJourney[],
  options: EngineContext,
  { startup }: SuiteResults,
  reported: readonly ReportedFile[],
): Promise<Set<string>> {
  if (journeys.length === 0 || reported.length === 0) return new Set();
  const instrumented = await instrumentFiles(reported, options);
  const { suites } = chooseSuites(options.project.dir, options.project.config);
  const { sites } = await withEngine({ ...options, suites }, { instrumented, startup }, (engine) =>
    engine.run({ journeys, start: 'cold', limitMs: 120_000 }),
  );
  const hit = [...sites.values()].filter(wasHit);
  return new Set(hit.flatMap((coverage) => reaching(journeys, coverage)).map(({ id }) => id));
}
