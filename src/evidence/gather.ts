// Does all the running that evidence needs, and gives what was seen.
import { WaylayError } from '../errors.js';
import type { GuardedWorkspace } from '../jobs/guard.js';
import { reportedFiles } from '../jobs/list.js';
import { judgeChange, type RunOptions } from '../jobs/run.js';
import { withChoices } from '../jobs/workspace.js';
import { projectPath } from '../project/paths.js';
import type { JudgedMutant, Report } from '../report/report.js';
import type { StageOptions } from '../trials/stage.js';
import { firstArrangement } from '../twin/arrangement.js';
import { type Base, runBase } from './base.js';
import { type Comparison, compare, plain } from './compare.js';
import type { ComparedJourney } from './evidence.js';
import { type Former, runFormer } from './former.js';
import { isEdited } from './origins.js';
import { killedOnlyByOwn } from './own-kills.js';
import { canRecord, mostRecorded, Recorder } from './recordings.js';
import { Interrupted, runSide, type Side } from './side.js';
import { readTrees, type Trees } from './trees.js';

export interface Gathered {
  readonly trees: Trees;
  readonly change: Side;
  readonly base: Base;
  readonly former?: Former;
  readonly report: Report;
  readonly journeys: readonly ComparedJourney[];
  readonly ownKills: readonly JudgedMutant[];
  readonly canFilm: boolean;
}

export async function gather(
  workspace: GuardedWorkspace,
  asked: RunOptions & { readonly refactor?: boolean },
  scratch: string,
): Promise<Gathered> {
  const { project, trust, veil } = workspace;
  const trees = await readTrees(workspace, scratch);
  const options = workspace.stageOptions();
  const change = await runChange(options, trees);
  const choose = (config: typeof project.config) => withChoices(config, asked);
  const base = await runBase({ options, trees, change, scratch, trusted: trust !== undefined, choose });
  if (change.results.length + base.own.results.length === 0) {
    const cause = change.startFailure ? `The twin did not start. ${change.startFailure}` : 'The suite ran no journey.';
    throw new WaylayError(cause, 'Make the suite run by itself first.');
  }

  const isRed = !change.results.some(({ status }) => status === 'passed' || status === 'flaky');
  const report = isRed ? unjudged(workspace) : await judgeChange(workspace, asked, performance.now());
  if (report.outcome.kind === 'interrupted') throw new Interrupted();
  const sides = { change, own: base.own, overlaid: base.overlaid };
  const compared = compare(sides, (earlier, later) => !trust && isEdited(project, trees, earlier, later));
  const files = asked.refactor ? report.files.filter(({ mutants }) => mutants.length > 0) : [];
  const former =
    trust || change.startFailure
      ? undefined
      : await runFormer({ options, trees, change, base, journeys: compared, files, scratch });
  const ownKills = base.own.startFailure ? [] : await killedOnlyByOwn(options, report, compared, change);
  const journeys = withMutants(compared, report, former);

  const proofs = journeys.filter((journey) => journey.finding === 'fail-to-pass' && canRecord(journey) && !veil);
  const recorder = new Recorder(workspace.home, change);
  const after = await recorder.record(
    'after',
    options,
    proofs.slice(0, mostRecorded).map(({ id }) => id),
  );
  // One that does not pass by itself would fail on the base for the wrong reason.
  const loaded = proofs.filter(({ id, before }) => after.has(id) && before?.status === 'failed');
  const before = await recorder.record(
    'before',
    base.options,
    loaded.map(({ id }) => id),
  );

  const shown = journeys.map((journey): ComparedJourney => {
    if (journey.finding !== 'fail-to-pass') return journey;
    const recordings = after.has(journey.id)
      ? { before: before.get(journey.id), after: after.get(journey.id) }
      : undefined;
    const seen = (kind: 'page' | 'request'): string[] =>
      change.surroundings.flatMap((event) => (event.kind === kind && event.journey === journey.id ? event.what : []));
    return { ...journey, pages: seen('page'), requests: seen('request'), recordings };
  });
  return { trees, change, base, former, report, journeys: shown, ownKills, canFilm: recorder.canFilm };
}

function runChange(options: StageOptions, trees: Trees): Promise<Side> {
  const { project, onProgress } = options;
  onProgress({ kind: 'phase', message: 'Running the journeys on the change' });
  const edited = trees.differing
    .filter((path) => trees.partOf(path) === 'app' && !/\.(md|txt)$/i.test(path))
    .map((path) => projectPath(project, path));
  const config = { ...project.config, env: { ...project.config.env, WAYLAY_TRAFFIC: '1' } };
  const request = { arrangement: firstArrangement(project, edited), edited, matters: () => true };
  return runSide({ ...options, project: { ...project, config } }, request);
}

function unjudged({ plan }: GuardedWorkspace): Report {
  const { base, skipped, warnings } = plan;
  const outcome = {
    kind: 'untrusted',
    cause: 'No journey passes on the change.',
    remedy: 'Make the suite pass first.',
  } as const;
  const files = reportedFiles(plan, new Map(), 'untrusted');
  return { version: 1, outcome, base, runners: [], files, skipped, journeys: [], warnings, ms: 0 };
}

/** Adds what the mutants have shown of each journey. */
function withMutants(compared: readonly Comparison[], report: Report, former: Former | undefined): ComparedJourney[] {
  const mutants = report.files.flatMap((file) => file.mutants);
  const reaching = new Set(mutants.flatMap(({ reachedBy }) => reachedBy));
  const killers = new Set(mutants.flatMap(({ verdict }) => (verdict.kind === 'killed' ? verdict.journey : [])));
  const flaky = new Set(report.journeys.flatMap(({ id, standing }) => (standing === 'flaky' ? id : [])));

  function findingOf({ id, finding, before, after }: Comparison): Comparison['finding'] {
    if (flaky.has(id) && after?.status === 'passed') return 'flaky';
    // Any journey fails where its import is missing. A kill shows that this one tests the change.
    return finding === 'unproven' && before?.status === 'unloadable' && killers.has(id) ? 'fail-to-pass' : finding;
  }

  return compared.map(({ formerId = '', ...journey }) => ({
    ...journey,
    finding: findingOf(journey),
    formerlyAfter: plain(former?.results.get(formerId)),
    covers: reaching.has(journey.id) || (former?.covering.has(formerId) ?? false),
  }));
}
