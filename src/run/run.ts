// The `run` command, from top to bottom: change, plan, trials, reports.
import { readLedger } from '../ledger/ledger.js';
import type { Plan } from '../model/mutant.js';
import type { Report } from '../model/report.js';
import type { Project } from '../project/project.js';
import type { TimeSpent } from '../report/time-spent.js';
import { removeReports } from '../report/write.js';
import { shareOf } from '../scale/shard.js';
import type { Shard } from '../scale/split.js';
import { endingFromError } from '../session/outcome.js';
import type { ListOptions } from '../session/plan.js';
import type { JourneyOptions } from '../session/session.js';
import { type VerifierOptions, withVerifierSession } from '../verifier/session.js';
import { assertChecksConfigured, withCheckTable } from './checks.js';
import { changeOf, planOf } from './plan.js';
import { deliver, reportOf } from './report.js';
import { addRowFilterMutants } from './row-filters.js';
import { weighingFor } from './traffic.js';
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

/** Rethrows the error, unless it means that the budget or the user has ended the run. The trials report that. */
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

  // The verifier is what judges a change: the journeys, their config and waylay's rules. It is the project's own,
  // unless `trusted` names another.
  return withVerifierSession(options, async (session) => {
    const { project, userProject } = session;
    if (checks) assertChecksConfigured(project.config);
    const ledger = readLedger(project);
    const weighing = await weighingFor(session).catch(ignoreEarlyEnd);

    const change = await changeOf(session, { paths, base, all });
    const planOrEnding = await planOf(session, change, { perLine, seed }).catch(endingFromError);
    const wasPlanned = 'files' in planOrEnding;
    const whole = wasPlanned ? planOrEnding : noPlan;
    const { plan: share, shard } = await shareOf(userProject, whole, {
      shard: options.shard,
      exact,
      checks,
      trusted,
      redact,
    });

    const remote = queue === undefined ? undefined : { url: queue, choices: { runner, command, exact } };
    const settings = { exact, cache, ledger: ledger.kills, remote, weighing, budgeted: options.budgetMs !== undefined };
    // A mutant of a row filter could update or delete the wrong rows, so it is tried only on a copy of the database.
    // Shards and queue workers go without those: all must have the same mutants, whatever each learns of its twin.
    const planning = { perLine, seed, signal: session.setupSignal };
    const planWithRowFilters =
      shard || remote ? undefined : await addRowFilterMutants(share, project, change, planning).catch(ignoreEarlyEnd);
    const trials = wasPlanned
      ? await tryMutants(session, share, settings, planWithRowFilters)
      : { ...noResults, ending: planOrEnding };
    const plan = (trials.usesOnlyCopiedData && planWithRowFilters) || share;

    const judged = { ...reportOf(plan, trials, ledger), shard, exact };
    const checked = checks ? await withCheckTable(session, judged) : judged;
    const report = await deliver(session, plan, { ...checked, ms: Math.round(performance.now() - began) });
    return { report, project: userProject, spent: trials.spent };
  });
}
