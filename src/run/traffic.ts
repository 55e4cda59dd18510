// After the trials of a run with traffic: finds the screens on which the mutants run, and how busy those are.
import { isUntrusted } from '../base/errors.js';
import type { Engine } from '../engine/engine.js';
import type { Verdicts } from '../engine/judge-all.js';
import { exposureOf, withExposure } from '../graph/exposure.js';
import { survey } from '../graph/survey.js';
import { describeMethod } from '../graph/wording.js';
import type { JudgedMutant } from '../model/report.js';
import type { AffectedScreens } from '../model/traffic.js';
import { withSetupAndTeardown } from '../runners/dependencies.js';
import { readSessionTraffic } from '../session/traffic.js';
import type { Traffic } from '../traffic/traffic.js';
import type { RunSession } from '../verifier/run-session.js';

export interface TrafficRequest {
  readonly traffic: Traffic;
  /** Whether to find the screens of every mutant, for `affectedScreens`, and not only those of the survivors. */
  readonly isForAll?: boolean;
}

/** Undefined without traffic, and under `--redact`, since the screens would show where hidden journeys go. */
export async function loadTraffic(session: RunSession, isForAll = false): Promise<TrafficRequest | undefined> {
  const traffic = session.journeyRedactor ? undefined : await readSessionTraffic(session);
  return traffic && { traffic, isForAll };
}

/** It runs the journeys that reach those mutants once more. If that cannot be done, the verdicts stand as they are. */
export async function withTraffic<
  Results extends { readonly verdicts: Verdicts; readonly warnings: readonly string[] },
>(
  engine: Engine,
  results: Results,
  { traffic, isForAll }: TrafficRequest,
): Promise<Results & { readonly affectedScreens?: AffectedScreens }> {
  const isWanted = ({ verdict, reachedBy }: JudgedMutant): boolean =>
    isForAll ? reachedBy.length > 0 : verdict.kind === 'survived';
  const wanted = [...results.verdicts.values()].filter(isWanted);
  if (wanted.length === 0) return results;
  const [ids, reaching] = [new Set(wanted.map(({ id }) => id)), new Set(wanted.flatMap(({ reachedBy }) => reachedBy))];
  const sites = engine.instrumented.sites.filter(({ mutant }) => ids.has(mutant.id));
  const { signal } = engine.context;
  try {
    signal.throwIfAborted();
    // Every verdict may have come from the cache.
    if (!engine.isMapped) await engine.map({ stored: true });
    const { suite } = engine.history;
    const graph = await survey(
      engine,
      withSetupAndTeardown(
        suite,
        suite.filter(({ id }) => reaching.has(id)),
      ),
      traffic,
    );
    const affectedScreens =
      isForAll && graph.traffic ? { ...exposureOf(graph, sites), method: describeMethod(graph.traffic) } : undefined;
    const verdicts = withExposure(results.verdicts, sites, graph);
    return { ...results, verdicts, affectedScreens, warnings: [...results.warnings, ...graph.warnings] };
  } catch (error) {
    if (error !== signal.reason && !isUntrusted(error)) throw error;
    return {
      ...results,
      warnings: [...results.warnings, 'The run ended before it could weigh its mutants by traffic.'],
    };
  }
}
