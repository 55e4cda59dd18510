// The suite mutants that nothing noticed, each with its journeys and its diff.

import { groupBy } from '../../base/collections.js';
import { linesOf, numeral, oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { diffOf } from '../../report/diff.js';
import { mutantAnchor } from '../../report/page/address.js';
import { html } from '../../report/page/html.js';
import { diffView, ownLink } from '../../report/page/mutant-view.js';
import { badge, foldedList, journeyLink, panel, type Section } from '../../report/page/parts.js';
import type { Audit } from '../audit.js';
import { journeysById, nameJourneys } from './wording.js';

/** The text of each file of the suite, by path. */
export type SuiteSources = ReadonlyMap<string, { readonly source: string }>;

const mostDiffs = 1000;

const headings = {
  unnoticed: { title: 'Unnoticed', intro: 'The journey was weakened in this way, stayed green, and lost no kill.' },
  inconclusive: { title: 'Not known', intro: 'These suite mutants were not noticed, but the search did not end.' },
};

export function suiteMutantsSection(audit: Audit, verdict: keyof typeof headings, sources: SuiteSources): Section {
  const journeysOf = journeysById(audit);
  const found = audit.suiteMutants.flatMap((one) => (one.verdict === verdict ? one : []));
  const entries = [...groupBy(found.slice(0, mostDiffs), ({ file }) => file)].flatMap(([file, own]) => {
    const lines = linesOf(sources.get(file)?.source ?? '');
    return own.map((mutant) => {
      const journeys = journeysOf(mutant.journeys);
      const links = journeys.map((journey) => journeyLink(journey.id, journeyName(journey)));
      return html`<details class="entry" id="${mutantAnchor(mutant.id)}" data-item>
        <summary>
          <span class="name">${nameJourneys(journeys)}<br><code class="quiet">${printable(file)}:${mutant.line} ${oneLine(lines[mutant.line - 1] ?? '', 90)}</code></span>
          ${badge('unreached', mutant.operator)}
        </summary>
        ${diffView(diffOf(lines, mutant, 2))}
        <div class="reasons"><p>${mutant.meaning} ${ownLink(mutant)}</p>${links.length > 0 && html`<div>${foldedList(links, 3)}</div>`}</div>
      </details>`;
    });
  });
  const rest = found.length - mostDiffs;
  const body = [panel(entries), rest > 0 && html`<p class="intro">The other ${numeral(rest)} are in audit.json.</p>`];
  return { id: `${verdict}-suite`, ...headings[verdict], total: found.length, body };
}
