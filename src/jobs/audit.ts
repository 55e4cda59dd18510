// The `audit` command: breaks the app and the journeys, and says how much a green run of the suite means.

import type { Audited } from '../audit/audit.js';
import { renderAuditPage } from '../audit/output/page.js';
import { readSuite, type SuiteCode } from '../audit/reading/suite.js';
import { killsOf, recordOf } from '../audit/record.js';
import { type AuditScope, noneTagged, noScope, type ScopeOptions, scopeOf } from '../audit/scope.js';
import { runStages } from '../audit/stages.js';
import { type AuditState, initialState } from '../audit/state.js';
import { WaylayError } from '../base/errors.js';
import { type Engine, withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import type { BuiltGraph } from '../graph/build.js';
import { survey } from '../graph/survey.js';
import { killersIn } from '../ledger/kill.js';
import { readLedger, writeKill } from '../ledger/ledger.js';
import { isEmptySuite } from '../mapping/map-suite.js';
import { removeStored, writeText } from '../project/store.js';
import { removeReports, writeReports } from '../report/write.js';
import { withTags } from '../runners/choose.js';
import { QueueClient } from '../scale/queue/client.js';
import { sourceDigestOf } from '../scale/source.js';
import { wasInterrupted } from '../session/budget.js';
import { type EarlyOutcome, endingFromError } from '../session/outcome.js';
import { type JourneyOptions, type Session, withSession } from '../session/session.js';
import { readSessionTraffic } from '../session/traffic.js';

export interface AuditOptions extends ScopeOptions, JourneyOptions {
  /** The URL of a Redis server, through which workers try the mutants of the score. */
  readonly queue?: string;
}

/** Writes `.waylay/out/` and adds to the ledger. Bad input throws a `WaylayError`; every other ending is in `outcome`. */
export async function audit(options: AuditOptions = {}): Promise<Audited> {
  const { budgetMs, exact, tags = [] } = options;
  const began = performance.now();
  const folder = { dir: options.cwd ?? process.cwd() };
  removeReports(folder);
  removeStored(folder, 'out/audit.json');

  return withSession(options, async (session) => {
    const { project, signal, setupSignal, onProgress } = session;
    const { kills: ledger } = readLedger(project);
    const source = await sourceDigestOf(project);
    const chosen = session.engineContext();
    const context = { ...chosen, suites: chosen.suites.map((suite) => withTags(suite, tags)) };
    let code: SuiteCode = { files: new Map(), unread: new Map() };
    let scope = noScope;
    let state: AuditState | undefined;
    let graph: BuiltGraph | undefined;
    let ending: EarlyOutcome | undefined;
    let queue: QueueClient | undefined;
    const warnings: string[] = [];

    try {
      const traffic = await readSessionTraffic(session);
      onProgress({ kind: 'phase', message: 'Reading the journeys and the app' });
      code = await readSuite(project, context.suites, setupSignal);
      scope = await scopeOf(project, code, { ...options, signal: setupSignal, onProgress });
      if (hasWork(scope, code)) {
        queue = await openQueue(session, scope, options);
        const app = await instrumentFiles(scope.files, session);
        const files = [...app.files, ...[...code.files.values()].flatMap((file) => file.switched ?? [])];
        await withEngine(
          context,
          { instrumented: { ...app, files }, exact, killers: killersIn(ledger) },
          async (engine) => {
            await mapExactly(engine);
            state = initialState(engine, scope, code, ledger);
            graph = traffic && (await survey(engine, state.observer.withNeeds(state.audited.journeys), traffic));
            await runStages(state, budgetMs === undefined ? undefined : began + budgetMs, queue);
          },
        );
      }
    } catch (error) {
      if (tags.length > 0 && isEmptySuite(error)) throw noneTagged(tags);
      const isOutOfBudget = error === signal.reason && !wasInterrupted(signal);
      if (isOutOfBudget) warnings.push('The budget ended first, so there may be more to find.');
      else ending = endingFromError(error);
    } finally {
      await queue?.close();
    }

    const found = ending?.kind === 'untrusted' ? undefined : state;
    const runners = [...new Set(context.suites.map(({ runner }) => runner))];
    const ms = Math.round(performance.now() - began);
    const audited = recordOf(found, {
      source,
      graph: found && graph,
      scope,
      code,
      ledger,
      ending,
      warnings,
      runners,
      ms,
      exact,
    });
    await writeReports(project, audited.report);
    await writeText(project, 'out/audit.json', `${JSON.stringify(audited.audit)}\n`);
    await writeText(project, 'out/report.html', renderAuditPage(audited, code.files));
    for (const kill of found ? killsOf(found) : []) await writeKill(project, kill);
    return audited;
  });
}

/** A change may touch neither a line with a mutant nor a journey. */
function hasWork({ affected, scored }: AuditScope, code: SuiteCode): boolean {
  return !affected || scored.length > 0 || affected.among([...code.files.keys()]).size > 0;
}

/** An audit says which journey runs which line, so it cannot use a map on which workers side by side left that open. */
async function mapExactly(engine: Engine): Promise<void> {
  const { sites } = await engine.map();
  const hits = [...sites.values()].flatMap(({ journeys }) => [...journeys.values()]);
  if (hits.some(({ unsure }) => unsure)) await engine.map({ parallel: false });
}

async function openQueue(
  session: Session,
  scope: AuditScope,
  { queue: url, runner, command, exact }: AuditOptions,
): Promise<QueueClient | undefined> {
  if (url === undefined) return undefined;
  if (scope.admitsAll) return QueueClient.open(session, { url, choices: { runner, command, exact } });
  throw new WaylayError(
    '--queue cannot be used with --tag or with paths of journeys: its workers judge by the whole suite.',
    'Leave out one or the other.',
  );
}
