// The `audit` job: breaks the app and the journeys, and says how much a green run of the suite means.
import type { Audit } from '../audit/audit.js';
import { Auditor } from '../audit/auditor.js';
import { judgeOnQueue } from '../audit/queued.js';
import { readSuite } from '../audit/reading/suite.js';
import { killsOf, recordOf } from '../audit/record.js';
import { noneTagged, type RemitOptions, remitOf } from '../audit/remit.js';
import { isEmptySuite } from '../audit/slots.js';
import { ExitStatus, WaylayError } from '../errors.js';
import { readLedger, writeKill } from '../ledger/ledger.js';
import type { RunnerName, SuiteConfig } from '../project/config-schema.js';
import { remoteDatabaseWarnings } from '../project/secrets.js';
import { writeText } from '../project/store.js';
import { renderAuditPage } from '../report/page/audit-page.js';
import type { Outcome, Report } from '../report/report.js';
import { writeReports } from '../report/write.js';
import { onStage } from '../trials/stage.js';
import { withBudget } from './budget.js';
import { inWorkspace, type JourneyOptions } from './workspace.js';

export interface AuditOptions extends RemitOptions, JourneyOptions {
  /** Milliseconds after which the audit ends with what it has. The score is then that of a seeded sample. */
  readonly budgetMs?: number;
  /** The URL of a Redis server, through which workers try the mutants of the score. */
  readonly queue?: string;
}

export interface Audited {
  readonly audit: Audit;
  /** The verdicts of the app's mutants, as `run` gives them. */
  readonly report: Report;
}

/** Writes `.waylay/out/` and adds to the ledger. Bad input throws a `WaylayError`; every other ending is in `outcome`. */
export function audit(options: AuditOptions = {}): Promise<Audited> {
  const began = performance.now();
  const { budgetMs, queue, exact = false, tags = [] } = options;
  const signal = withBudget(options.signal, budgetMs);
  return inWorkspace({ ...options, signal }, async (workspace) => {
    const { project, onProgress, redact } = workspace;
    const { kills: ledger } = readLedger(project);
    const stageOptions = workspace.stageOptions();
    const suites = stageOptions.suites.map((suite) => withTags(suite, tags));
    onProgress({ kind: 'phase', message: 'Reading the journeys and the app' });
    const code = await readSuite(project, suites);
    const remit = await remitOf(project, code, options);
    const endsAt = budgetMs === undefined ? undefined : began + budgetMs;
    const auditor = new Auditor({ ...options, project, code, remit, ledger, exact, endsAt, onProgress });
    auditor.warnings.push(...remit.plan.warnings, ...remoteDatabaseWarnings(project));

    async function carryOut(): Promise<void> {
      const queued = queue === undefined ? undefined : await judgeOnQueue(queue, workspace, remit, ledger, options);
      await onStage({ ...stageOptions, suites }, (stage) => auditor.run(stage, queued));
    }

    let ending: Outcome | undefined;
    const isIdle = remit.touch && remit.scored.length === 0 && remit.touch.among([...code.files.keys()]).size === 0;
    if (isIdle) auditor.finished = true;
    else {
      await carryOut().catch((error) => {
        if (tags.length > 0 && isEmptySuite(error)) throw noneTagged(tags);
        if (!(error instanceof WaylayError) || error.exitStatus !== ExitStatus.untrusted) throw error;
        ending = { kind: 'untrusted', cause: error.message, remedy: error.remedy };
        auditor.ground = undefined;
      });
    }
    if (options.signal?.aborted) ending ??= { kind: 'interrupted' };
    if (!ending && !auditor.finished) auditor.warnings.push('The budget ended first, so there may be more to find.');

    const runners = [...new Set(suites.map(({ runner }) => runner))];
    const ms = Math.round(performance.now() - began);
    const audited = redact(recordOf(auditor, { remit, code, ledger, ending, runners, ms, seed: options.seed ?? 0 }));
    await writeReports(project, audited.report);
    await writeText(project, 'out/audit.json', `${JSON.stringify(audited.audit)}\n`);
    await writeText(project, 'out/report.html', renderAuditPage(audited, code.files));
    for (const kill of killsOf(auditor)) await writeKill(project, kill);
    return audited;
  });
}

/** Playwright and Maestro can leave the other journeys out of the map's run too. */
function withTags(suite: SuiteConfig, tags: readonly string[]): SuiteConfig {
  const names = tags.map((tag) => tag.replace(/^@/, ''));
  if (names.length === 0 || suite.args.some((arg) => /^(-g|--grep|--include-tags)(=|$)/.test(arg))) return suite;
  const pattern = `@(${names.map((name) => name.replace(/\W/g, '\\$&')).join('|')})(\\s|$)`;
  const filters: Partial<Record<RunnerName, string[]>> = {
    playwright: ['--grep', pattern],
    maestro: ['--include-tags', names.join(',')],
  };
  return { ...suite, args: [...suite.args, ...(filters[suite.runner] ?? [])] };
}
