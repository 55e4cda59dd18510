// The lists under the picture, which hold all that it shows and can be read without it.
import { createHash } from 'node:crypto';
import { groupBy } from '../../base/collections.js';
import { count, oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { journeyAnchor } from '../../report/page/address.js';
import { type Content, type Html, html } from '../../report/page/html.js';
import { badge, entry, foldedList, journeyLink, panel, type Section } from '../../report/page/parts.js';
import { replayCommand } from '../../report/wording.js';
import { type Graph, type GraphJourney, isCovered, type PlacedSurvivor, type Screen } from '../graph.js';
import * as words from '../wording.js';

/** Screens that only the traffic knows can be many thousands. `graph.json` has them all. */
const mostListed = 2000;

/** A route may hold any character, and an address should not. */
export function screenAnchor(id: string): string {
  return `screen-${createHash('sha256').update(id).digest('hex').slice(0, 10)}`;
}

export function sectionsOf(graph: Graph): Section[] {
  const { screens, survivors, journeys, traffic } = graph;
  const leaving = groupBy(graph.transitions, ({ from }) => from);
  const arriving = groupBy(graph.transitions, ({ to }) => to);
  const journeysById = new Map(journeys.map((journey) => [journey.id, journey]));
  const [visited, unvisited] = [screens.filter(isCovered), screens.filter((screen) => !isCovered(screen))];
  const listed = new Set([...visited, ...unvisited.slice(0, mostListed)].map(({ id }) => id));
  const link = (id: string): Html => {
    const route = html`<code>${oneLine(id)}</code>`;
    return listed.has(id) ? html`<a href="#${screenAnchor(id)}">${route}</a>` : route;
  };
  const named = (journey: GraphJourney): Html => journeyLink(journey.id, journeyName(journey));

  function screenView(screen: Screen): Html {
    const own = survivors.filter((one) => one.screens.includes(screen.id));
    const part = (label: string, items: Content[]) =>
      items.length > 0 && html`<div><p class="label">${label}</p>${foldedList(items, 5)}</div>`;
    const ways = (end: 'from' | 'to', all: Graph['transitions'] = []) =>
      all.map((one) => html`${link(one[end])} ${!isCovered(one) && badge('unreached', 'no journey')}`);
    const parts = [
      part('Survivors', own.map(survivorName)),
      part(
        'Journeys',
        screen.journeys.map((id) => named(journeysById.get(id) as GraphJourney)),
      ),
      part('Reached from', ways('from', arriving.get(screen.id))),
      part('Leads to', ways('to', leaving.get(screen.id))),
    ].filter(Boolean);
    return html`<details class="entry" id="${screenAnchor(screen.id)}" data-item>
      <summary>
        <code class="name">${words.screenName(screen)}</code>
        ${own.length > 0 && badge('survived', count(own.length, 'survivor'))}
        ${isCovered(screen) && html`<span class="quiet">${count(screen.journeys.length, 'journey')}</span>`}
        <span class="quiet">${words.describeViews(screen, traffic)}</span>
      </summary>
      <div class="reasons ways">${parts.length > 0 ? parts : html`<p>No visited page links to it.</p>`}</div>
    </details>`;
  }

  const unfollowed = words.uncrossed(graph);
  const drifted = words.driftedJourneys(graph);
  const order = traffic ? ' The busiest come first.' : '';
  return [
    {
      id: 'unvisited',
      title: 'Not visited',
      total: unvisited.length,
      intro: `No journey would notice if these broke.${order}${unvisited.length > mostListed ? ' The rest are in graph.json.' : ''}`,
      body: panel(unvisited.slice(0, mostListed).map(screenView)),
    },
    {
      id: 'survivors',
      title: 'Survivors',
      total: survivors.length,
      intro: `Those of the last run or audit, each on the screens where journeys first ran its line.${order}`,
      body: panel(
        survivors.map((one) => entry([survivorName(one), replayView(one)], foldedList(one.screens.map(link), 3))),
      ),
    },
    {
      id: 'unfollowed',
      title: 'Not followed',
      total: unfollowed.length,
      intro: 'Links and forms that a visited page offers, and that no journey follows from there.',
      body: panel(
        [...groupBy(unfollowed, ({ from }) => from)].map(([from, own]) =>
          entry(
            link(from),
            foldedList(
              own.map(({ to }) => html`→ ${link(to)}`),
              3,
            ),
            { total: own.length },
          ),
        ),
      ),
    },
    {
      id: 'unused',
      title: 'Unused',
      total: drifted.length,
      intro: 'These journeys visit routes on which the traffic shows nobody.',
      body: panel(drifted.map(({ journey, unused }) => entry(named(journey), foldedList(unused.map(link), 3)))),
    },
    { id: 'visited', title: 'Visited', total: visited.length, body: panel(visited.map(screenView)) },
    {
      id: 'journeys',
      title: 'Journeys',
      total: journeys.length,
      body: panel(
        journeys.map(({ id, path, ...journey }) =>
          entry(
            html`${journeyName(journey)}<br><code class="quiet">${printable(journey.file)}:${journey.line}</code> <button type="button" data-journey="${id}">Show</button>`,
            path.length > 0
              ? path.map((screen, index) => html`${index > 0 && ' → '}${link(screen)}`)
              : 'It opens no page and calls no endpoint.',
            { id: journeyAnchor(id) },
          ),
        ),
      ),
    },
  ];
}

function survivorName({ file, line, description }: PlacedSurvivor): Html {
  return html`<code>${printable(file)}:${line}</code> <span class="quiet">${oneLine(description)}</span>`;
}

function replayView(survivor: PlacedSurvivor): Html {
  const command = replayCommand(survivor);
  return html`<br><code class="quiet">${command}</code> <button type="button" data-copy="${command}">Copy</button>`;
}
