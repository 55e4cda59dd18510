// Weighs an audit by traffic: the score that users meet, and the fewest journeys that visit most of what they view.

import { sum } from '../base/collections.js';
import type { BuiltGraph } from '../graph/build.js';
import { type GraphJourney, isCovered } from '../graph/graph.js';
import { describeMethod } from '../graph/wording.js';
import type { Outcome } from '../model/report.js';
import type { Verdict } from '../model/verdict.js';
import type { AuditTraffic } from './audit.js';
import type { AuditState } from './state.js';

/** The smallest set visits this much of the traffic that the whole suite visits. */
const mostOfTraffic = 0.9;

/** Undefined if no journey was seen on a screen. */
export function auditTrafficOf(
  state: AuditState,
  graph: BuiltGraph,
  outcome: Outcome,
  isWhole: boolean,
): AuditTraffic | undefined {
  if (!graph.traffic || !graph.screens.some(isCovered)) return undefined;
  const verdicts = state.planned.flatMap(({ id: site, mutant }) => {
    const judged = state.verdicts.get(mutant.id);
    return judged ? { site, kind: judged.verdict.kind } : [];
  });
  const busiest = new Set(busiestJourneys(graph).map(({ id }) => id));
  const journeys = state.observer
    .withNeeds(state.audited.journeys.filter(({ id }) => busiest.has(id)))
    .map(({ id }) => id);
  const ms = sum(state.engine.history.journeys.map((journey) => (journeys.includes(journey.id) ? journey.ms : 0)));
  return {
    score: outcome.kind === 'done' && outcome.score !== null ? weightedScore(graph, verdicts, isWhole) : null,
    drift: graph.traffic.drift,
    smallestSet: { journeys, ms, share: shareVisitedBy(graph, journeys) },
    method: describeMethod(graph.traffic),
  };
}

/**
 * Each screen counts by its views, with the share of the mutants on it that were killed. One with no firm verdict is
 * left out. If `isWhole`, one that no journey visits counts as 0, since nothing that breaks there is noticed.
 */
export function weightedScore(
  graph: BuiltGraph,
  verdicts: readonly { readonly site: number; readonly kind: Verdict['kind'] }[],
  isWhole: boolean,
): number | null {
  const tallies = new Map(graph.screens.map((screen) => [screen, { killed: 0, survived: 0 }]));
  for (const { site, kind } of verdicts) {
    if (kind !== 'killed' && kind !== 'survived') continue;
    for (const screen of graph.screensOf([site])) (tallies.get(screen) as Record<typeof kind, number>)[kind] += 1;
  }
  const counted = [...tallies].flatMap(([screen, { killed, survived }]) => {
    const views = screen.views ?? 0;
    if (killed + survived > 0) return { views, score: killed / (killed + survived) };
    return isWhole && !isCovered(screen) ? { views, score: 0 } : [];
  });
  const whole = sum(counted.map(({ views }) => views));
  return whole > 0 ? sum(counted.map(({ views, score }) => views * score)) / whole : null;
}

/** The share of all views that these journeys visit. */
export function shareVisitedBy({ screens }: BuiltGraph, ids: readonly string[]): number {
  const among = new Set(ids);
  return sum(screens.map(({ journeys, share = 0 }) => (journeys.some((id) => among.has(id)) ? share : 0)));
}

/** The smallest is too hard to find, so it is greedy and then pruned. Among equals it takes the faster. */
export function busiestJourneys(graph: BuiltGraph): GraphJourney[] {
  const shareOf = (journeys: readonly GraphJourney[]): number =>
    shareVisitedBy(
      graph,
      journeys.map(({ id }) => id),
    );
  // Sums of shares are not exact.
  const goal = mostOfTraffic * shareOf(graph.journeys) - 1e-12;
  const open = new Set(graph.screens);
  let chosen: GraphJourney[] = [];
  while (shareOf(chosen) < goal) {
    const gains = new Map<string, number>();
    for (const { journeys, views = 0 } of open) for (const id of journeys) gains.set(id, (gains.get(id) ?? 0) + views);
    const [best] = graph.journeys.toSorted(
      (a, b) => (gains.get(b.id) ?? 0) - (gains.get(a.id) ?? 0) || a.ms - b.ms,
    ) as [GraphJourney];
    chosen.push(best);
    for (const screen of open) if (screen.journeys.includes(best.id)) open.delete(screen);
  }
  for (const journey of chosen.toSorted((a, b) => b.ms - a.ms)) {
    const others = chosen.filter((other) => other !== journey);
    if (shareOf(others) >= goal) chosen = others;
  }
  return chosen;
}
