// The journeys, each with its kills and the survivors that it passed over.

import { groupBy } from '../../base/collections.js';
import { count, duration, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import type { JudgedMutant, Report, ReportedJourney } from '../../model/report.js';
import type { Verdict } from '../../model/verdict.js';
import { standings } from '../wording.js';
import { journeyAnchor } from './address.js';
import { type Html, html } from './html.js';
import { badge, foldedList, messageView, mutantLink } from './parts.js';

/** Each standing is shown in the colour of some verdict. The journeys are listed in this order. */
const colours: Record<ReportedJourney['standing'], Verdict['kind']> = {
  'broken-by-waylay': 'survived',
  'known-failure': 'survived',
  infrastructure: 'inconclusive',
  flaky: 'unreached',
  sound: 'killed',
  skipped: 'suppressed',
};

const mostLinks = 200;

export function journeysView(report: Report): Html[] {
  const mutants = report.files.flatMap((file) => file.mutants);
  const kills = groupBy(mutants, ({ verdict }) => verdict.kind === 'killed' && verdict.journey);
  const passes = groupBy(
    mutants.flatMap((mutant) =>
      mutant.verdict.kind === 'survived' ? mutant.verdict.passed.map(({ journey }) => ({ journey, mutant })) : [],
    ),
    ({ journey }) => journey,
  );
  const rank = ({ standing }: ReportedJourney) => Object.keys(colours).indexOf(standing);
  const killsOf = ({ id }: ReportedJourney) => kills.get(id) ?? [];
  return report.journeys
    .toSorted((a, b) => rank(a) - rank(b) || killsOf(b).length - killsOf(a).length)
    .map((journey) =>
      journeyView(journey, killsOf(journey), passes.get(journey.id)?.map(({ mutant }) => mutant) ?? []),
    );
}

function journeyView(journey: ReportedJourney, kills: JudgedMutant[], passed: JudgedMutant[]): Html {
  const { name, meaning } = standings[journey.standing];
  const sound = journey.standing === 'sound';
  return html`<details class="entry" id="${journeyAnchor(journey.id)}" data-item>
    <summary>
      <span class="name">${journeyName(journey)}</span>
      ${!sound && badge(colours[journey.standing], name.toLowerCase())}
      ${passed.length > 0 && html`<span class="quiet">passed over ${count(passed.length, 'survivor')}</span>`}
      ${kills.length > 0 && badge('killed', count(kills.length, 'kill'))}
      <span class="quiet time">${duration(journey.ms)}</span>
    </summary>
    <div class="reasons">
      <p><code>${printable(journey.file)}:${journey.line}</code> <span class="quiet">${meaning}</span></p>
      ${journey.failure && messageView(journey.failure.message)}
      ${mutantLinks('Killed', kills)}
      ${mutantLinks('Passed over', passed)}
    </div>
  </details>`;
}

function mutantLinks(title: string, mutants: readonly JudgedMutant[]): Html | false {
  const links = mutants
    .slice(0, mostLinks)
    .map((mutant) => mutantLink({ ...mutant, line: mutant.location.start.line }));
  const heading = mutants.length > mostLinks ? `${title}: the first ${mostLinks}` : title;
  return links.length > 0 && html`<div><p class="label">${heading}</p>${foldedList(links, 8)}</div>`;
}
