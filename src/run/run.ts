// The `run` command, from top to bottom: change, plan, trials, reports.
import { readLedger } from '../ledger/ledger.js';
import type { Plan } from '../model/mutant.js';
import type { Report } from '../model/report.js';
import type { Project } from '../project/project.js';
import type { TimeSpent } from '../report/time-spent.js';
import { removeReports } from '../report/write.js';
import { planForShard } from '../scale/shard.js';
import type { Shard } from '../scale/split.js';
import { endingFromError } from '../session/outcome.js';
import type { ListOptions } from '../session/plan.js';
import type { JourneyOptions } from '../session/session.js';
import { type VerifierOptions, withRunSession } from '../verifier/run-session.js';
import { assertChecksConfigured, withCheckTable } from './checks.js';
import { changeOf, planOf } from './plan.js';
import { deliver, reportOf } from './report.js';
import { addRowFilterMutants } from './row-filters.js';
import { loadTraffic } from './traffic.js';
import { noResults, tryMutants } from './trials.js';

export interface RunOptions extends ListOptions, JourneyOptions, VerifierOptions {
  /** `false` uses no stored map, and judges every mutant anew even if nothing has changed since its last verdict. */
  readonly cache?: boolean;
  /** Also push each mutant through the config's `checks`. */
  readonly checks?: boolean;
  /** Try only this share of the mutants. `index` counts from 1. */
  readonly shard?: Shard;
  /** The URL of a Redis server, through which workers try the mutants. */
  readonly queue?: string;
}

const noPlan: Plan = { files: [], skipped: [], warnings: [] };

/** Rethrows the error, unless the run was interrupted, ran out of budget or proved unreliable. Later steps report that. */
const ignoreEarlyEnd = (error: unknown): undefined => void endingFromError(error);

/** Writes `.waylay/out/` and adds to the ledger. Bad input throws a `WaylayError`; every other ending is in `outcome`. */
export async function run(options: RunOptions = {}): Promise<Report> {
  return (await runInProject(options)).report;
}

/** Also gives the project, with the config that the run went by, and where the time went. */
export async function runInProject(
  options: RunOptions,
): Promise<{ report: Report; project: Project; spent?: TimeSpent }> {
  const { paths, base, all, perLine, seed, exact, cache, checks, queue, runner, command, trusted, redact } = options;
  const began = performance.now();
  removeReports({ dir: options.cwd ?? process.cwd() });

  // The journeys, config and rules are the project's own, unless `trusted` takes them from elsewhere. Then `project`
  // is a copy that has those, and `userProject` is where the reports go.
  return withRunSession(options, async (session) => {
    const { project, userProject } = session;
    if (checks) assertChecksConfigured(project.config);
    const ledger = readLedger(project);
    const traffic = await loadTraffic(session).catch(ignoreEarlyEnd);

    const change = await changeOf(session, { paths, base, all });
    const planOrEnding = await planOf(session, change, { perLine, seed }).catch(endingFromError);
    const wasPlanned = 'files' in planOrEnding;
    const sharding = { shard: options.shard, exact, checks, trusted, redact };
    const { plan, shard } = await planForShard(userProject, wasPlanned ? planOrEnding : noPlan, sharding);

    const remote = queue === undefined ? undefined : { url: queue, choices: { runner, command, exact } };
    const settings = { exact, cache, ledger: ledger.kills, remote, traffic, budgeted: options.budgetMs !== undefined };
    // A row filter is the WHERE of an update or delete. Its mutant could change the wrong rows, so it is tried only if
    // the twin turns out to have its own database. Sharded and queued runs skip these, since they fix their plan first.
    const planning = { perLine, seed, signal: session.setupSignal };
    const planWithRowFilters =
      shard || remote ? undefined : await addRowFilterMutants(plan, project, change, planning).catch(ignoreEarlyEnd);
    const results = wasPlanned
      ? await tryMutants(session, plan, settings, planWithRowFilters)
      : { ...noResults, ending: planOrEnding };
    const triedPlan = (results.usesOnlyCopiedData && planWithRowFilters) || plan;

    const judged = { ...reportOf(triedPlan, results, ledger), shard, exact };
    const checked = checks ? await withCheckTable(session, judged) : judged;
    const report = await deliver(session, triedPlan, { ...checked, ms: Math.round(performance.now() - began) });
    return { report, project: userProject, spent: results.spent };
  });
}
