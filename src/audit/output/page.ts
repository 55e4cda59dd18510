// An audit's `report.html`: what it says of the journeys, and then the sections of any run.

import { oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { mutantAnchor } from '../../report/page/address.js';
import { renderDocument } from '../../report/page/document.js';
import { type Html, html } from '../../report/page/html.js';
import { overview } from '../../report/page/overview.js';
import { badge, entry, foldedList, journeyLink, mutantLink, panel, type Section } from '../../report/page/parts.js';
import { sectionsOf } from '../../report/page/report-page.js';
import type { Audit, Audited, AuditedJourney } from '../audit.js';
import { badges, journeysSection } from './journeys-view.js';
import { nameMatrixCells } from './matrix-script.js';
import { matrixStyle } from './matrix-style.js';
import { matrixView } from './matrix-view.js';
import { type SuiteSources, suiteMutantsSection } from './suite-mutants-view.js';
import * as words from './wording.js';

export function renderAuditPage({ audit, report }: Audited, sources: SuiteSources): string {
  const facts = [words.describeFindings(audit), ...words.describeSuiteMutants(audit), ...words.describeTraffic(audit)];
  return renderDocument({
    title: 'waylay audit',
    lead: [overview(report), html`<p class="intro">${facts.join(' ')}</p>`],
    sections: [
      frozenSection(audit),
      findingsSection(audit),
      matrixSection(audit),
      suiteMutantsSection(audit, 'unnoticed', sources),
      suiteMutantsSection(audit, 'inconclusive', sources),
      unguardedSection(audit),
      smallestSetSection(audit),
      busiestSetSection(audit),
      ...sectionsOf(report).flatMap((section) =>
        section.id === 'journeys' ? [otherKillsSection({ audit, report }), journeysSection(audit)] : section,
      ),
    ],
    style: matrixStyle,
    script: `(${nameMatrixCells})();`,
  });
}

function link(journey: AuditedJourney): Html {
  return journeyLink(journey.id, journeyName(journey));
}

function frozenSection(audit: Audit): Section {
  const journeysOf = words.journeysById(audit);
  const groups = audit.frozen.map((group) => {
    const members = journeysOf(group.journeys).map((journey) => html`<li>${link(journey)} ${badges(journey)}</li>`);
    return html`<div data-item data-count="${members.length}" tabindex="-1"><h3>${words.groupName(group)}</h3><ul>${members}</ul></div>`;
  });
  return {
    id: 'frozen',
    title: 'Frozen',
    total: audit.frozen.flatMap(({ journeys }) => journeys).length,
    intro: 'The journeys with this tag, by the group that gives it to them. Those with no kill come first.',
    body: html`<div class="panel notice inconclusive">${groups}</div>`,
  };
}

function findingsSection(audit: Audit): Section {
  const entries = words
    .flaggedIn(audit)
    .map(({ journey, finding: { kind, file, line, code } }) =>
      entry(
        html`${badge('survived', kind)} ${link(journey)}<br><code class="quiet">${printable(file)}:${line}</code>`,
        html`${code && html`<code>${oneLine(code)}</code><br>`}<span class="quiet">${words.findingMeanings[kind]}</span>`,
      ),
    );
  return { id: 'findings', title: 'Findings', total: entries.length, body: panel(entries) };
}

function matrixSection(audit: Audit): Section {
  return {
    id: 'matrix',
    title: 'Kill matrix',
    total: audit.matrix.length > 0 ? audit.journeys.filter(words.isAudited).length : 0,
    intro: 'A row for each journey, and a column for each mutant that one reaches.',
    body: matrixView(audit),
  };
}

function unguardedSection({ unguarded }: Audit): Section {
  const entries = unguarded.map((one) =>
    entry(html`<code>${words.unguardedPlace(one)}</code>`, words.describeUnguarded(one)),
  );
  const intro = 'No journey kills any mutant here.';
  return { id: 'unguarded', title: 'Unguarded', total: entries.length, intro, body: panel(entries) };
}

function smallestSetSection(audit: Audit): Section {
  const links = words.journeysById(audit)(audit.smallestSet.journeys).map(link);
  const body = panel(entry('Keep these, and no kill is lost.', foldedList(links, 12), { total: links.length }));
  return { id: 'smallest', title: 'Smallest set', total: links.length, intro: words.describeSmallestSet(audit), body };
}

function busiestSetSection(audit: Audit): Section {
  const links = words
    .journeysById(audit)(audit.traffic?.smallestSet.journeys ?? [])
    .map(link);
  const body = panel(entry('These visit most of the traffic.', foldedList(links, 12), { total: links.length }));
  return { id: 'traffic', title: 'Most traffic', total: links.length, intro: audit.traffic?.method, body };
}

/** Gives an address to each column of the matrix that is not among the report's mutants. */
function otherKillsSection({ audit, report }: Audited): Section {
  const journeysOf = words.journeysById(audit);
  const reported = new Set(report.files.flatMap(({ mutants }) => mutants.map(({ id }) => id)));
  const entries = audit.matrix
    .filter(({ id }) => !reported.has(id))
    .map((column) =>
      entry(mutantLink(column), foldedList(journeysOf(column.killedBy).map(link), 3), { id: mutantAnchor(column.id) }),
    );
  const intro = 'These mutants were tried only to find a kill for the journeys beside them. They count in no score.';
  return { id: 'other-kills', title: 'Other kills', total: entries.length, intro, body: panel(entries) };
}
