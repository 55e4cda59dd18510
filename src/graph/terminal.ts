// What `graph` prints. The summary comes last, so that it is on screen when the output stops.
import { capped, oneLine, printable } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import { warnings } from '../report/terminal.js';
import { indent, paintFor, paragraphs, type TerminalStyle, title } from '../report/terminal-mutant.js';
import { type Graph, isCovered } from './graph.js';
import * as words from './wording.js';

const mostItems = 10;

/** The text has no final line break. */
export function renderGraph(graph: Graph, style: TerminalStyle): string {
  const { screens, survivors, traffic } = graph;
  const paint = paintFor(style);
  const list = <Item>(name: string, items: readonly Item[], show: (item: Item) => string, note = ''): string[] =>
    items.length === 0
      ? []
      : [
          `${title(name, items.length, paint)}  ${paint.dim(traffic ? note : '')}`.trimEnd(),
          ...indent(capped(items, mostItems, (item) => `· ${show(item)}`.trimEnd())),
        ];
  const routes = (ids: readonly string[]): string => capped(ids, 3, (id) => oneLine(id, 120)).join(', ');

  return paragraphs([
    list(
      `${words.nounOf(graph) === 'screen' ? 'Screens' : 'Endpoints'} that no journey visits`,
      screens.filter((screen) => !isCovered(screen)),
      (screen) => `${words.screenName(screen)}  ${paint.dim(words.describeViews(screen, traffic))}`,
      'busiest first',
    ),
    list(
      'Links and forms that no journey follows',
      words.uncrossed(graph),
      ({ from, to }) => `${routes([from])} → ${routes([to])}`,
      'between the busiest screens first',
    ),
    list(
      'Journeys on routes that nobody uses',
      words.driftedJourneys(graph),
      ({ journey, unused }) => `${journeyName(journey)}  ${paint.dim(routes(unused))}`,
    ),
    list(
      'Survivors of the last run',
      survivors,
      (one) => `${printable(one.file)}:${one.line}  ${oneLine(one.description)}  ${paint.dim(routes(one.screens))}`,
      'on the busiest screens first',
    ),
    warnings(graph, paint),
    [
      paint.bold(words.describeCoverage(graph)),
      ...(traffic
        ? [paint.bold(words.describeDrift(traffic)), paint.dim(words.describeMethod(traffic))]
        : [paint.dim('Give --traffic an access log or an analytics export, to see which of them matter.')]),
      paint.dim('The graph: .waylay/out/graph.html'),
    ],
  ]);
}
