// The points that the graph and the traffic settle.
import { oneLine, share } from '../base/text.js';
import { type Coverage, isCovered } from '../graph/graph.js';
import { describeCoverage, describeDrift, describeMethod, driftedJourneys } from '../graph/wording.js';
import { type Finding, failed, notMeasured, passed, some } from './point.js';

const mostDrift = 0.1;
const nameTraffic = 'Name an access log or an analytics export as "traffic" in waylay.config.';

function unvisited({ screens }: Coverage): string {
  return some(
    screens.filter((screen) => !isCovered(screen)),
    ({ id }) => oneLine(id, 60),
  );
}

/** A menu offers most moves from most screens, so it takes every screen and not every transition. */
export function coversGraph(graph: Coverage): Finding {
  if (graph.screens.every(isCovered)) return passed(describeCoverage(graph));
  return failed(describeCoverage(graph), `Add journeys for ${unvisited(graph)}. \`waylay graph\` shows them all.`);
}

export function coversTraffic(graph: Coverage): Finding {
  const { traffic } = graph;
  if (!traffic) return notMeasured('There is no traffic.', nameTraffic);
  const fact = `${share(1 - traffic.drift)} of the ${traffic.unit}s are on routes that a journey visits. The least that passes is ${share(1 - mostDrift)}.`;
  return traffic.drift <= mostDrift ? passed(fact) : failed(fact, `Add journeys for the busiest: ${unvisited(graph)}.`);
}

export function measuresDrift(graph: Coverage): Finding {
  const { traffic } = graph;
  if (!traffic) return notMeasured('There is no traffic.', nameTraffic);
  const unused = traffic.unused ? ` Journeys on routes that nobody uses: ${driftedJourneys(graph).length}.` : '';
  return passed(`${describeDrift(traffic)}${unused} ${describeMethod(traffic)}`);
}
