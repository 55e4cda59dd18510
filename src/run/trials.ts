// The middle of a run: instrument the planned files, start a twin, map the suite, and judge each mutant.

import { type Engine, withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import { judgeAll, type RemoteSlots, type Verdicts } from '../engine/judge-all.js';
import { type Kill, killersIn } from '../ledger/kill.js';
import type { Plan, PlannedFile } from '../model/mutant.js';
import type { ReportedJourney } from '../model/report.js';
import type { AffectedScreens } from '../model/traffic.js';
import type { TimeSpent } from '../report/time-spent.js';
import { QueueClient, type QueueRequest } from '../scale/queue/client.js';
import { wasInterrupted } from '../session/budget.js';
import { type EarlyOutcome, endingFromError } from '../session/outcome.js';
import type { RunSession } from '../verifier/run-session.js';
import { chosenVerdicts, nextToTry, withFallbacks } from './fallbacks.js';
import { inTrialOrder } from './priority.js';
import { type TrafficRequest, withTraffic } from './traffic.js';
import { VerdictCache } from './verdict-cache.js';

export interface TrialSettings {
  readonly exact?: boolean;
  /** `false` uses neither the stored map nor the verdicts of an earlier run. */
  readonly cache?: boolean;
  readonly ledger: readonly Kill[];
  /** There may not be time for every mutant. */
  readonly budgeted: boolean;
  readonly remote?: QueueRequest;
  /** Views of the app in production, by which survivors are ranked. */
  readonly traffic?: TrafficRequest;
}

export interface RunResults {
  readonly verdicts: Verdicts;
  readonly journeys: readonly ReportedJourney[];
  readonly runners: readonly string[];
  readonly warnings: readonly string[];
  readonly spent?: TimeSpent;
  /** With traffic, the screens on which the mutated lines run. */
  readonly affectedScreens?: AffectedScreens;
  /** The twin touches no database but its own copies, so the mutants of row filters were tried too. */
  readonly usesOnlyCopiedData?: boolean;
  /** Absent if the trials ran to their end, or to the end of the budget. */
  readonly ending?: EarlyOutcome;
}

export const noResults: RunResults = { verdicts: new Map(), journeys: [], runners: [], warnings: [] };

/** `planWithRowFilters` is tried in place of `plan` if the map shows that the twin uses only copies of its databases. */
export async function tryMutants(
  session: RunSession,
  plan: Plan,
  settings: TrialSettings,
  planWithRowFilters = plan,
): Promise<RunResults> {
  const files = planWithRowFilters.files.filter(({ mutants }) => mutants.length > 0);
  if (files.length === 0) return noResults;
  const { exact, ledger, remote, traffic } = settings;
  const context = session.engineContext();
  const runners = [...new Set(context.suites.map(({ runner }) => runner))];
  const queue = remote && (await QueueClient.open(session, remote));
  const interruption = () => (wasInterrupted(session.signal) ? ({ kind: 'interrupted' } as const) : undefined);
  try {
    const instrumented = await instrumentFiles(
      files.map((file) => ({ ...file, mutants: withFallbacks(file).flat() })),
      session,
    );
    const found = await withEngine(
      context,
      { instrumented, exact, killers: killersIn(ledger), explains: !session.journeyRedactor },
      async (engine) => {
        const judged = await judgeFiles(session, engine, files, plan, settings, queue);
        return traffic ? withTraffic(engine, judged, traffic) : judged;
      },
    );
    return { ...found, runners, ending: interruption() };
  } catch (error) {
    return { ...noResults, runners, ending: error === session.signal.reason ? interruption() : endingFromError(error) };
  } finally {
    await queue?.close();
  }
}

async function judgeFiles(
  session: RunSession,
  engine: Engine,
  files: readonly PlannedFile[],
  planWithoutRowFilters: Plan,
  { cache: mayReuse = true, budgeted }: TrialSettings,
  remote: RemoteSlots | undefined,
): Promise<Omit<RunResults, 'runners'>> {
  const { trustedVerifier, journeyRedactor, signal } = session;
  let candidatesPerLine = files.flatMap(withFallbacks);
  let usesOnlyCopiedData = false;
  // The cache quotes the journeys, so a run that hides them keeps none.
  const cache = journeyRedactor ? undefined : new VerdictCache(engine);
  const earlier = (mayReuse && cache?.restore(candidatesPerLine.flat())) || noResults;
  let { verdicts } = earlier;
  const began = performance.now();
  try {
    for (
      let untried = nextToTry(candidatesPerLine, verdicts);
      untried.length > 0;
      untried = nextToTry(candidatesPerLine, verdicts)
    ) {
      // The suite is mapped only if the cache leaves something to try.
      if (!engine.isMapped) {
        // Whoever made the change could have written the stored map too, so a trusted run does without.
        await engine.map({ stored: mayReuse && !remote && !trustedVerifier && !journeyRedactor });
        usesOnlyCopiedData = engine.usesOnlyCopiedData;
        if (!usesOnlyCopiedData) candidatesPerLine = planWithoutRowFilters.files.flatMap(withFallbacks);
        if (mayReuse && cache)
          verdicts = new Map([...verdicts, ...(await cache.restoreUntouched(candidatesPerLine.flat()))]);
        cache?.update(verdicts);
        continue;
      }
      if (!candidatesPerLine.some(([planned]) => untried.includes(planned)))
        session.onProgress({ kind: 'note', message: 'Lines whose mutant kept the app from starting get another.' });
      const order = inTrialOrder(engine, files, untried, budgeted);
      verdicts = await judgeAll(engine, order, { known: verdicts, remote, onChange: cache?.update });
      signal.throwIfAborted();
    }
    // The cache had a verdict for every mutant, including any row-filter mutants, so an earlier run found them safe to try.
    if (!engine.isMapped) usesOnlyCopiedData = true;
  } catch (error) {
    if (error !== signal.reason) {
      await cache?.closeAfter(error);
      throw error;
    }
  }
  await Promise.all([cache?.save(), engine.storeRecords()]);
  const journeys = engine.isMapped ? engine.history.journeys : earlier.journeys;
  return {
    verdicts: chosenVerdicts(candidatesPerLine, verdicts),
    journeys,
    warnings: engine.warnings,
    usesOnlyCopiedData,
    spent: engine.isMapped ? timeSpent(engine, performance.now() - began) : undefined,
  };
}

function timeSpent({ spent }: Engine, totalMs: number): TimeSpent {
  const [setUpMs, mappingMs] = [Math.round(spent.setUpMs), Math.round(spent.mappingMs)];
  return { setUpMs, mappingMs, trialsMs: Math.max(0, Math.round(totalMs) - setUpMs - mappingMs) };
}
