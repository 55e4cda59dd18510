// The picture of the graph, as SVG, with its controls.
import { count, numeral, oneLine, share } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { type Html, html } from '../../report/page/html.js';
import { type Graph, isCovered } from '../graph.js';
import { nounOf, screenName } from '../wording.js';
import { type Box, box, type Line, layoutOf } from './layout.js';
import { screenAnchor } from './screens-view.js';

const longestLabel = 25;
/** Any more lines beside the shortest ways, and they would hide the screens. */
const mostExtraLines = 25;

export function drawing(graph: Graph, survivorsOn: (screen: string) => number): Html {
  const { width, height, boxes, lines } = layoutOf(graph);
  const isDense = lines.filter(({ isShortest }) => !isShortest).length > mostExtraLines;
  const busiest = Math.max(...boxes.map(({ screen }) => screen.share ?? 0));
  const arrow = (id: string) =>
    html`<marker id="${id}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>`;
  const notes = [
    boxes.length < graph.screens.length &&
      `The picture has ${numeral(boxes.length)} of ${count(graph.screens.length, nounOf(graph))}: those that journeys visit, and then the busiest.`,
    isDense && 'Only the shortest way to each is drawn. Choose one to see the rest.',
  ];
  const options = graph.journeys.map(
    (journey) =>
      html`<option value="${journey.id}" data-path="${JSON.stringify(journey.path)}">${journeyName(journey)}</option>`,
  );
  return html`<figure class="panel graph ${isDense && 'dense'}" id="picture">
    <figcaption class="quiet">
      <ul class="legend">
        <li class="killed">A journey visits it</li>
        <li class="unreached">No journey visits or crosses it (dashed)</li>
        ${graph.survivors.length > 0 && html`<li class="survived">Survivors</li>`}
        ${graph.traffic && html`<li class="traffic">Share of the ${graph.traffic.unit}s</li>`}
      </ul>
      ${notes.filter(Boolean).join(' ')}
    </figcaption>
    <div class="tools">
      <select id="journey" aria-label="Show the path of a journey"><option value="">Show a journey…</option>${options}</select>
      <button type="button" data-zoom="0.8" aria-label="Zoom out">−</button>
      <button type="button" data-zoom="1.25" aria-label="Zoom in">+</button>
      <button type="button" data-zoom="fit">Fit</button>
    </div>
    <div class="frame">
      <svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" aria-label="The graph. Arrow keys move, Enter chooses, and Escape clears.">
        <defs>${['arrow', 'arrow-unreached', 'arrow-chosen'].map(arrow)}</defs>
        <g aria-hidden="true">${lines.toReversed().map(lineView)}</g>
        ${boxes.map((one) => boxView(one, busiest, survivorsOn(one.screen.id)))}
      </svg>
    </div>
    <div id="chosen" aria-live="polite"></div>
  </figure>`;
}

function lineView({ transition, path, isShortest }: Line): Html {
  const classes = ['line', !isCovered(transition) && 'unreached', !isShortest && 'extra'].filter(Boolean).join(' ');
  return html`<path class="${classes}" d="${path}" data-from="${transition.from}" data-to="${transition.to}"/>`;
}

function boxView({ screen, x, y }: Box, busiest: number, survivors: number): Html {
  const route = oneLine(screen.id, Number.POSITIVE_INFINITY);
  // Routes differ most at their ends.
  const label = route.length > longestLabel ? `…${[...route].slice(1 - longestLabel).join('')}` : route;
  const facts = [
    screen.share !== undefined && share(screen.share),
    screen.methods && oneLine(screen.methods.join(' '), 12),
    isCovered(screen) ? count(screen.journeys.length, 'journey') : 'no journey',
  ].filter(Boolean);
  const barWidth = screen.share ? Math.max(2, Math.round(((box.width - 20) * screen.share) / busiest)) : 0;
  return html`<a class="screen ${isCovered(screen) ? 'killed' : 'unreached'}" href="#${screenAnchor(screen.id)}" data-screen="${screen.id}" transform="translate(${x} ${y})">
    <title>${[screenName(screen), ...facts, ...(survivors > 0 ? [count(survivors, 'survivor')] : [])].join(', ')}</title>
    <rect width="${box.width}" height="${box.height}" rx="7"/>
    <text class="route" x="10" y="18">${label}</text>
    <text class="facts" x="10" y="34">${facts.join(' · ')}</text>
    <text class="order" x="${box.width - 8}" y="34"></text>
    ${barWidth > 0 && html`<rect class="traffic" x="10" y="38" width="${barWidth}" height="4" rx="2"/>`}
    ${survivors > 0 && html`<g class="survivors"><circle cx="${box.width - 3}" cy="3" r="10"/><text x="${box.width - 3}" y="7">${survivors}</text></g>`}
  </a>`;
}
