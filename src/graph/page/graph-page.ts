// `graph.html`: the picture of the graph, and then its lists.
import { count, share } from '../../base/text.js';
import { renderDocument } from '../../report/page/document.js';
import { html } from '../../report/page/html.js';
import { warningsView } from '../../report/page/overview.js';
import { type Graph, isCovered } from '../graph.js';
import { describeCoverage, describeDrift, describeMethod, nounOf } from '../wording.js';
import { drawing } from './drawing.js';
import { exploreGraph } from './explore.js';
import { sectionsOf } from './screens-view.js';
import { graphStyle } from './style.js';

export function renderGraphPage(graph: Graph): string {
  const { screens, survivors, traffic, warnings } = graph;
  const unvisited = screens.filter((screen) => !isCovered(screen)).length;
  const overview = html`<div class="overview">
    <div class="headline">
      <div>
        <h1>${unvisited > 0 ? `The journeys miss ${count(unvisited, nounOf(graph))}` : `The journeys visit every ${nounOf(graph)} that was found`}</h1>
        <p>${describeCoverage(graph)} ${traffic && describeDrift(traffic)}</p>
      </div>
      ${traffic && html`<p class="score" aria-hidden="true">${share(1 - traffic.drift)}<small>of ${traffic.unit}s covered</small></p>`}
    </div>
    ${traffic && html`<p class="quiet">${describeMethod(traffic)}</p>`}
  </div>`;
  return renderDocument({
    title: 'waylay graph',
    lead: [
      overview,
      warnings.length > 0 && warningsView(warnings),
      drawing(graph, (id) => survivors.filter((one) => one.screens.includes(id)).length),
    ],
    sections: sectionsOf(graph),
    style: graphStyle,
    script: `(${exploreGraph})();`,
  });
}
