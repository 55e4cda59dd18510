// The journeys that the change edits, skips or removes, run on its app as the base had them: what would they have said?
import { join } from 'node:path';
import { repositoryPath } from '../project/paths.js';
import type { ReportedFile } from '../report/report.js';
import { chooseSuites } from '../runners/choose.js';
import type { SuiteJourney } from '../runners/runner.js';
import { reaching, withNeeds } from '../trials/selection.js';
import { wasHit } from '../trials/sightings.js';
import { switchFiles } from '../trials/sites.js';
import type { StageOptions } from '../trials/stage.js';
import type { Base } from './base.js';
import type { Comparison } from './compare.js';
import type { SideResult } from './histories.js';
import { onStageToTheEnd, runOtherSide, type Side } from './side.js';
import type { Trees } from './trees.js';
import { createStandIn, sharePackages } from './verifier/stand-in.js';
import { Swap } from './verifier/swap.js';

export interface Former {
  /** By the id that each has in the base's suite. */
  readonly results: ReadonlyMap<string, SideResult>;
  /** Of those that the change no longer runs, the ones that reach a mutant of `files`. */
  readonly covering: ReadonlySet<string>;
  readonly startFailure?: string;
}

export interface FormerRequest {
  readonly options: StageOptions;
  readonly trees: Trees;
  readonly change: Side;
  readonly base: Base;
  readonly journeys: readonly Comparison[];
  readonly files: readonly ReportedFile[];
  readonly scratch: string;
}

export async function runFormer(request: FormerRequest): Promise<Former> {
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
  const standIn = await createStandIn(project, join(scratch, 'former'), trees.commit);
  const swap = new Swap(trees.after, trees.before, trees.partOf, project.config);
  // The change's settings know how its app starts. They give way only where they may be what dropped a journey.
  swap.apply(standIn.repository, wanted.some(isDropped) ? swap.paths : swap.suite);
  sharePackages(standIn);
  const { build, start, url, reset } = project.config;
  const config = { ...base.ownConfig, build, start, url, reset };
  const options = {
    ...request.options,
    suites: [],
    project: { dir: standIn.dir, repository: standIn.repository, config },
  };
  const side = await runOtherSide(options, change, {
    journeys: withNeeds(expected, wanted),
    expected,
    matters: () => true,
  });

  const asked = side.startFailure ? [] : withNeeds(expected, wanted.filter(isDropped));
  return {
    results: new Map(side.results.map((result) => [result.journey.id, result])),
    covering: await coveringAmong(asked, options, side, request.files),
    startFailure: side.startFailure,
  };
}

async function coveringAmong(
  journeys: readonly SuiteJourney[],
  options: StageOptions,
  { arrangement }: Side,
  reported: readonly ReportedFile[],
): Promise<Set<string>> {
  if (journeys.length === 0 || reported.length === 0) return new Set();
  const { files } = switchFiles(reported);
  const { suites } = chooseSuites(options.project.dir, options.project.config);
  const { sites } = await onStageToTheEnd({ ...options, suites }, async (stage) => {
    const lane = await stage.openLane({ files, arrangement });
    return lane.attempt({ journeys, start: 'cold', toTheEnd: true, limitMs: 120_000 });
  });
  const hit = [...sites.values()].filter(wasHit);
  return new Set(hit.flatMap((sighting) => reaching(journeys, sighting)).map(({ id }) => id));
}
