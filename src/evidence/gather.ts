// Does all the running that evidence needs, and gives what was seen.
import { WaylayError } from '../base/errors.js';
import type { EngineContext } from '../engine/sandbox.js';
import { readLedger } from '../ledger/ledger.js';
import type { Plan } from '../model/mutant.js';
import type { JudgedMutant, Report } from '../model/report.js';
import type { Config } from '../project/config-schema.js';
import { projectPath } from '../project/paths.js';
import { withCheckTable } from '../run/checks.js';
import { reportOf } from '../run/report.js';
import { noResults, type TrialSettings, tryMutants } from '../run/trials.js';
import { wasInterrupted } from '../session/budget.js';
import { reportedFiles } from '../session/reported-files.js';
import { firstStartupPlan } from '../twin/startup-plan.js';
import type { RunSession } from '../verifier/run-session.js';
import { type Base, runBase } from './base.js';
import { type BaseSuiteOnChange, runBaseSuiteOnChange } from './base-suite-on-change.js';
import { changesSeen } from './changes-seen.js';
import { type Comparison, compare, plain } from './compare.js';
import type { ChangesSeen, ComparedJourney } from './evidence.js';
import { isEdited } from './origins.js';
import { killedOnlyByOwn } from './own-kills.js';
import { runSuite, type SuiteResults } from './suite-results.js';
import { canTrace, mostTraced, Tracer } from './traces.js';
import { readTrees, type Trees } from './trees.js';

export interface Gathered {
  readonly trees: Trees;
  readonly change: SuiteResults;
  readonly base: Base;
  readonly former?: BaseSuiteOnChange;
  readonly report: Report;
  readonly journeys: readonly ComparedJourney[];
  readonly changesSeen: ChangesSeen;
  readonly ownKills: readonly JudgedMutant[];
  readonly canFilm: boolean;
}

export interface GatherSettings extends Pick<TrialSettings, 'exact' | 'cache' | 'budgeted' | 'traffic'> {
  readonly refactor?: boolean;
  readonly checks?: boolean;
  /** Lays the user's choices over the base's config. */
  readonly choose: (config: Config) => Config;
}

/** The comparison of the suites comes first: a budget that ends among the mutants still leaves evidence. */
export async function gather(
  session: RunSession,
  plan: Plan,
  settings: GatherSettings,
  scratch: string,
): Promise<Gathered> {
  const { project, trustedVerifier, journeyRedactor, signal } = session;
  const trees = await readTrees(session, plan, scratch);
  const context = session.engineContext();
  const options = { ...context, signal: session.setupSignal };
  const change = await runChange(options, trees);
  const { choose } = settings;
  const base = await runBase({ options, trees, change, scratch, trusted: trustedVerifier !== undefined, choose });
  if (change.results.length + base.own.results.length === 0) {
    const cause = change.startFailure ? `The twin did not start. ${change.startFailure}` : 'The suite ran no journey.';
    throw new WaylayError(cause, 'Make the suite run by itself first.');
  }

  const sides = { change, own: base.own, overlaid: base.overlaid };
  const compared = compare(sides, (earlier, later) => !trustedVerifier && isEdited(project, trees, earlier, later));
  const files = settings.refactor
    ? reportedFiles(plan, new Map(), 'planned').filter(({ mutants }) => mutants.length > 0)
    : [];
  const former =
    trustedVerifier || change.startFailure
      ? undefined
      : await runBaseSuiteOnChange({ options, trees, change, base, journeys: compared, files, scratch });

  const compareRecordings = (): Promise<ChangesSeen> =>
    changesSeen(
      { options: { ...base.options, signal }, first: base.overlaid },
      { options: context, first: change },
      settings.refactor ?? false,
    );
  // It is a refactor's main proof, so there it comes before the mutants, which may use up the budget.
  const early = settings.refactor ? await compareRecordings() : undefined;
  const report = await judgeMutants(session, plan, change, settings);
  const changes = early ?? (await compareRecordings());
  const ownKills = base.own.startFailure ? [] : await killedOnlyByOwn(context, report, compared, change);
  const journeys = withMutants(compared, report, former);

  const proofs = journeys.filter(
    (journey) => journey.finding === 'fail-to-pass' && canTrace(journey) && !journeyRedactor,
  );
  const tracer = new Tracer(session.userProject, change, scratch);
  const ids = (some: readonly ComparedJourney[]): string[] => some.map(({ id }) => id);
  const after = await tracer.trace('after', context, ids(proofs.slice(0, mostTraced)));
  // One that does not pass by itself would fail on the base for the wrong reason.
  const loaded = proofs.filter(({ id, before }) => after.has(id) && before?.status === 'failed');
  const before = await tracer.trace('before', { ...base.options, signal }, ids(loaded));
  if (wasInterrupted(signal)) throw signal.reason;

  const shown = journeys.map((journey): ComparedJourney => {
    if (journey.finding !== 'fail-to-pass') return journey;
    const traced = after.has(journey.id) ? { before: before.get(journey.id), after: after.get(journey.id) } : undefined;
    const seen = (kind: 'page' | 'request'): string[] =>
      change.environment.flatMap((event) => (event.kind === kind && event.journey === journey.id ? event.what : []));
    return { ...journey, pages: seen('page'), requests: seen('request'), recordings: traced };
  });
  return {
    trees,
    change,
    base,
    former,
    report,
    journeys: shown,
    changesSeen: changes,
    ownKills,
    canFilm: tracer.canFilm,
  };
}

function runChange(options: EngineContext, trees: Trees): Promise<SuiteResults> {
  const { project, onProgress } = options;
  onProgress({ kind: 'phase', message: 'Running the journeys on the change' });
  const edited = trees.differing
    .filter((path) => trees.partOf(path) === 'app' && !/\.(md|txt)$/i.test(path))
    .map((path) => projectPath(project, path));
  const config = { ...project.config, env: { ...project.config.env, WAYLAY_TRAFFIC: '1' } };
  const request = {
    startup: firstStartupPlan(project, edited),
    edited,
    record: 'passive',
    matters: () => true,
  } as const;
  return runSuite({ ...options, project: { ...project, config } }, request);
}

async function judgeMutants(
  session: RunSession,
  plan: Plan,
  { results }: SuiteResults,
  { exact, cache, budgeted, traffic, checks }: GatherSettings,
): Promise<Report> {
  const began = performance.now();
  const ledger = readLedger(session.project);
  const red = {
    kind: 'untrusted',
    cause: 'No journey passes on the change.',
    remedy: 'Make the suite pass first.',
  } as const;
  const trials = results.some(({ status }) => status === 'passed' || status === 'flaky')
    ? await tryMutants(session, plan, { exact, cache, budgeted, traffic, ledger: ledger.kills })
    : { ...noResults, ending: red };
  const judged = { ...reportOf(plan, trials, ledger), exact };
  const report = checks ? await withCheckTable(session, judged) : judged;
  return { ...report, ms: Math.round(performance.now() - began) };
}

/** Adds what the mutants have shown of each journey. */
function withMutants(
  compared: readonly Comparison[],
  report: Report,
  former: BaseSuiteOnChange | undefined,
): ComparedJourney[] {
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
