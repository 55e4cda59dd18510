// The journeys, each with its kills and the survivors that it passed over.
import type { Verdict } from '../../trials/verdict.js';
import { placeOf } from '../findings.js';
import type { JudgedMutant, Report, ReportedJourney } from '../report.js';
import { groupBy } from '../tally.js';
import { count, duration, oneLine, printable } from '../text.js';
import { journeyName, standings } from '../wording.js';
import { type Html, html } from './html.js';
import { badge, foldedList, messageView } from './parts.js';

/** A standing borrows the colour of a verdict. The journeys are listed in this order. */
const tones: Record<ReportedJourney['standing'], Verdict['kind']> = {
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
  const rank = ({ standing }: ReportedJourney) => Object.keys(tones).indexOf(standing);
  const killsOf = ({ id }: ReportedJourney) => kills.get(id) ?? [];
  return report.journeys
    .toSorted((a, b) => rank(a) - rank(b) || killsOf(b).length - killsOf(a).length)
    .map((journey) =>
      journeyView(journey, killsOf(journey), passes.get(journey.id)?.map(({ mutant }) => mutant) ?? []),
    );
}

export function journeyView(journey: ReportedJourney, kills: JudgedMutant[], passed: JudgedMutant[]): Html {
  const { name, meaning } = standings[journey.standing];
  const sound = journey.standing === 'sound';
  return html`<details class="entry" id="journey-${journey.id}" data-item>
    <summary>
      <span class="name">${journeyName(journey)}</span>
      ${!sound && badge(tones[journey.standing], name.toLowerCase())}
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
  const links = mutants.slice(0, mostLinks).map((mutant) => {
    return html`<a href="#line-${mutant.id}"><code>${placeOf(mutant)}</code></a><span class="quiet">${oneLine(mutant.description)}</span>`;
  });
  const heading = mutants.length > mostLinks ? `${title}: the first ${mostLinks}` : title;
  return links.length > 0 && html`<div><h4>${heading}</h4>${foldedList(links, 8)}</div>`;
}
