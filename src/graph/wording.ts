// The sentences and orders that the graph's reports share. They are printable, but not yet escaped for HTML.
import { capped, count, numeral, oneLine, printable, share } from '../base/text.js';
import {
  type Coverage,
  type GraphJourney,
  type GraphTraffic,
  isCovered,
  type Screen,
  type Transition,
} from './graph.js';

export function screenName({ id, methods }: Pick<Screen, 'id' | 'methods'>): string {
  return oneLine(`${methods?.join(', ') ?? ''} ${id}`, 120);
}

export function nounOf({ screens }: Coverage): string {
  return screens.some(({ kind }) => kind === 'page') ? 'screen' : 'endpoint';
}

/** Such as `12% · 3,400 views`. */
export function describeViews({ views, share: part }: Screen, traffic: GraphTraffic | undefined): string {
  return traffic && views !== undefined ? `${share(part ?? 0)} · ${count(views, traffic.unit)}` : '';
}

export function describeCoverage(graph: Coverage): string {
  const { screens, transitions, journeys } = graph;
  const part = (all: readonly (Screen | Transition)[], noun: string) =>
    `${numeral(all.filter(isCovered).length)} of ${count(all.length, noun)}`;
  const [visit, cross] = journeys.length === 1 ? ['visits', 'crosses'] : ['visit', 'cross'];
  const crossed = transitions.length > 0 ? `, and ${cross} ${part(transitions, 'transition')}` : '';
  return `${count(journeys.length, 'journey')} ${visit} ${part(screens, nounOf(graph))}${crossed}.`;
}

export function describeDrift({ drift, views, unit }: GraphTraffic): string {
  return `Drift ${share(drift)}: ${numeral(Math.round(drift * views))} of ${count(views, unit)} are on routes that no journey visits.`;
}

/** How the figures were found. */
export function describeMethod({ files, unit, leftOut }: GraphTraffic): string {
  const names = capped(files, 3, ({ path }) => printable(path)).join(', ');
  const left = Object.entries({
    'for assets': leftOut.asset,
    'that failed': leftOut.failed,
    'of robots and monitors': leftOut.robot,
    'that showed no page': leftOut.call,
  }).flatMap(([why, total]) => (total > 0 ? `${count(total, 'request')} ${why}` : []));
  return `The ${unit}s were counted by route in ${names}${left.length > 0 ? `, leaving out ${left.join(', ')}` : ''}.`;
}

/** Traffic counts screens and not moves, so a transition is taken to be as busy as the quieter of its two ends. */
export function uncrossed({ screens, transitions }: Coverage): Transition[] {
  const views = new Map(screens.map(({ id, views }) => [id, views ?? 0]));
  const bound = ({ from, to }: Transition): number => Math.min(views.get(from) ?? 0, views.get(to) ?? 0);
  return transitions.filter((one) => !isCovered(one)).sort((a, b) => bound(b) - bound(a));
}

/** The journeys that visit a screen which nobody uses, each with those screens. */
export function driftedJourneys({ journeys, traffic }: Coverage): { journey: GraphJourney; unused: string[] }[] {
  const unused = new Set(traffic?.unused);
  return journeys
    .map((journey) => ({ journey, unused: [...new Set(journey.path)].filter((id) => unused.has(id)) }))
    .filter((one) => one.unused.length > 0);
}
