// The `run` job: plan, judge, report and record.

import { knownMap } from '../atlas/shortcut.js';
import { ExitStatus, WaylayError } from '../errors.js';
import { pushThroughChecks } from '../evidence/checks.js';
import { compareWithLedger } from '../ledger/compare.js';
import { type Ledger, readLedger, recordKills } from '../ledger/ledger.js';
import type { Plan } from '../plan/mutant.js';
import type { Project } from '../project/project.js';
import { remoteDatabaseWarnings } from '../project/secrets.js';
import type { Outcome, Report } from '../report/report.js';
import { scoreOf } from '../report/tally.js';
import { countMutants } from '../report/wording.js';
import { writeReports } from '../report/write.js';
import { Dispatch } from '../scale/queue/dispatch.js';
import { shareOf } from '../scale/shard.js';
import type { Shard } from '../scale/split.js';
import { Campaign } from '../trials/campaign.js';
import { onStage } from '../trials/stage.js';
import type { NotRun } from '../trials/verdict.js';
import { VerdictCache } from '../trials/verdict-cache.js';
import { withBudget } from './budget.js';
import { type GuardedWorkspace, type GuardOptions, inGuardedWorkspace } from './guard.js';
import { type ListOptions, reportedFiles } from './list.js';
import type { JourneyOptions, Workspace } from './workspace.js';

export interface RunOptions extends ListOptions, JourneyOptions, GuardOptions {
  /** Milliseconds after which the mutants that are left are reported as not run. */
  readonly budgetMs?: number;
  /** `false` uses no stored map, and judges every mutant anew even if nothing has changed since its last verdict. */
  readonly cache?: boolean;
  /** Try only this share of the mutants. `index` counts from 1. */
  readonly shard?: Shard;
  /** The URL of a Redis server, through which workers try the mutants. */
  readonly queue?: string;
}

type Untimed = Omit<Report, 'ms'>;

/** Writes `.waylay/out/` and adds to the ledger. Bad input throws a `WaylayError`; every other ending is in `outcome`. */
export async function run(options: RunOptions = {}): Promise<Report> {
  return (await runInProject(options)).report;
}

/** Also gives the project, with the config that the run went by. */
export function runInProject(options: RunOptions): Promise<{ report: Report; project: Project }> {
  const began = performance.now();
  return inGuardedWorkspace(options, async (workspace) => {
    const report = await deliver(workspace, await judgeChange(workspace, options, began));
    return { report, project: workspace.home };
  });
}

/** The budget and the report's time count from `began`. */
export async function judgeChange(workspace: GuardedWorkspace, options: RunOptions, began: number): Promise<Report> {
  const { project } = workspace;
  const { plan, shard } = await shareOf(workspace.home, workspace.plan, options);
  const msLeft = Math.ceil((options.budgetMs ?? 0) - (performance.now() - began));
  const signal = withBudget(options.signal, options.budgetMs === undefined ? undefined : msLeft);
  const ledger = readLedger(project);
  const found = await judgePlan(workspace, plan, ledger, options, signal);
  const checked = options.checks ? await withChecks(workspace, found, signal) : found;
  const outcome: Outcome = options.signal?.aborted ? { kind: 'interrupted' } : checked.outcome;
  const report = { ...checked, shard, outcome, ms: Math.round(performance.now() - began) };
  return { ...report, warnings: [...report.warnings, ...compareWithLedger(ledger, report)] };
}

/** Writes the reports, and gives the one that may be shown. A ledger names journeys, so a guarded run adds to none. */
export async function deliver({ home, trust, veil, plan }: GuardedWorkspace, report: Report): Promise<Report> {
  const shown = veil?.report(report, plan.warnings) ?? report;
  await writeReports(home, shown);
  if (!trust && !veil) await recordKills(home, report);
  return shown;
}

async function withChecks(workspace: Workspace, found: Untimed, signal: AbortSignal): Promise<Untimed> {
  if (found.outcome.kind !== 'done' || countMutants(found) === 0) return found;
  const { project, log, onProgress } = workspace;
  const checks = await pushThroughChecks({ project, suites: [], log, onProgress, signal }, found.files);
  if (checks) return { ...found, checks: workspace.redact(checks) };
  return {
    ...found,
    warnings: [...found.warnings, 'The run ended before the checks did, so it has no table of them.'],
  };
}

async function judgePlan(
  workspace: GuardedWorkspace,
  plan: Plan,
  { kills }: Ledger,
  options: RunOptions,
  signal: AbortSignal,
): Promise<Untimed> {
  const { project, redact } = workspace;
  const { exact = false } = options;
  const planned = plan.files.filter(({ mutants }) => mutants.length > 0);
  const start = { version: 1, base: plan.base, skipped: plan.skipped } as const;
  if (planned.length === 0) {
    const files = reportedFiles(plan, new Map(), 'planned');
    return {
      ...start,
      outcome: { kind: 'done', score: null },
      runners: [],
      files,
      journeys: [],
      warnings: plan.warnings,
    };
  }

  const stageOptions = { ...workspace.stageOptions(), signal };
  const databases = remoteDatabaseWarnings(project);
  for (const message of databases) workspace.onProgress({ kind: 'note', message });
  const cache = new VerdictCache(project, redact);
  const queue = options.queue === undefined ? undefined : await Dispatch.open(options.queue, workspace, options);
  const campaign = new Campaign({
    project,
    exact,
    kills,
    onProgress: workspace.onProgress,
    onChange: () => cache.follow(campaign),
    budgeted: options.budgetMs !== undefined,
    elsewhere: queue && ((handover) => queue.lanes(handover)),
  });

  let untrusted: Outcome | undefined;
  await onStage(stageOptions, async (stage) => {
    if (!workspace.veil) cache.open(stage.tree, stageOptions.suites, exact);
    if (options.cache !== false) cache.restore(campaign, planned);
    const say = (message: string): void => workspace.onProgress({ kind: 'note', message });
    const known =
      exact || queue || options.cache === false || workspace.trust || workspace.veil
        ? undefined
        : await knownMap(project, stage.tree, stageOptions.suites, planned, say);
    await campaign.run(stage, planned, known);
  })
    .catch(async (error) => {
      if (!(error instanceof WaylayError) || error.exitStatus !== ExitStatus.untrusted) {
        await cache.save(campaign);
        throw error;
      }
      untrusted = { kind: 'untrusted', cause: error.message, remedy: error.remedy };
    })
    .finally(() => queue?.close());
  await (untrusted ? cache.drop() : cache.save(campaign));

  const interrupted = options.signal?.aborted === true;
  const cause: NotRun['cause'] = untrusted ? 'untrusted' : interrupted ? 'interrupted' : 'budget';
  const files = reportedFiles(plan, untrusted ? new Map() : campaign.judged, cause);
  const outcome: Outcome =
    untrusted ?? (interrupted ? { kind: 'interrupted' } : { kind: 'done', score: scoreOf(files) });
  const runners = [...new Set(stageOptions.suites.map(({ runner }) => runner))];
  const warnings = [...plan.warnings, ...databases, ...campaign.warnings];
  return redact({ ...start, outcome, runners, files, journeys: campaign.journeys, warnings });
}
