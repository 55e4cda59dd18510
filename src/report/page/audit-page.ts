// An audit's `report.html`: what it says of the journeys, and then the sections of any run.
import type { Audit, AuditedJourney, AuditedSuiteMutant, Column } from '../../audit/audit.js';
import type { Audited } from '../../jobs/audit.js';
import * as words from '../audit-wording.js';
import { diffOf, linesOf } from '../diff.js';
import { groupBy } from '../tally.js';
import { count, duration, numeral, oneLine, printable } from '../text.js';
import { journeyName, standings } from '../wording.js';
import { renderDocument } from './document.js';
import { type Content, type Html, html } from './html.js';
import { matrixView } from './matrix-view.js';
import { diffView } from './mutant-view.js';
import { overview } from './overview.js';
import { badge, foldedList, messageView, type Section } from './parts.js';
import { sectionsOf } from './report-page.js';

const mostDiffs = 1000;

/** `sources` has the text of each file of the suite, by path. */
export function renderAuditPage({ audit, report }: Audited, sources: ReadonlyMap<string, { source: string }>): string {
  const facts = [words.describeFindings(audit), ...words.describeSuiteMutants(audit), ...words.describeSample(audit)];
  const byId = new Map(audit.journeys.map((journey) => [journey.id, journey]));
  const flagged = words.flaggedIn(audit);
  return renderDocument({
    title: 'waylay audit',
    lead: [overview(report), html`<p class="intro">${facts.join(' ')}</p>`],
    sections: [
      {
        id: 'frozen',
        title: 'Frozen',
        total: audit.frozen.flatMap(({ journeys }) => journeys).length,
        body: frozenView(audit, byId),
      },
      { id: 'findings', title: 'Findings', total: flagged.length, body: panel(flagged.map(findingView)) },
      {
        id: 'matrix',
        title: 'Kill matrix',
        total: audit.matrix.length,
        intro: 'A row for each journey, and a column for each mutant that one reaches.',
        body: matrixView(audit),
      },
      suiteMutants(
        audit,
        'unnoticed',
        'Unnoticed',
        'The journey was weakened in this way, stayed green, and lost no kill.',
        sources,
      ),
      suiteMutants(
        audit,
        'inconclusive',
        'Not known',
        'These suite mutants were not noticed, but the search did not end.',
        sources,
      ),
      {
        id: 'unguarded',
        title: 'Unguarded',
        total: audit.unguarded.length,
        intro: 'No journey kills any mutant here.',
        body: panel(
          audit.unguarded.map((one) =>
            entry(html`<code>${words.unguardedPlace(one)}</code>`, words.describeUnguarded(one)),
          ),
        ),
      },
      {
        id: 'smallest',
        title: 'Smallest set',
        total: audit.smallestSet.journeys.length,
        intro: words.describeSmallestSet(audit),
        body: panel(
          entry(
            'Keep these, and no kill is lost.',
            foldedList(
              audit.smallestSet.journeys.flatMap((id) => (byId.has(id) ? link(byId.get(id) as AuditedJourney) : [])),
              12,
            ),
          ),
        ),
      },
      ...sectionsOf(report, []).map((section) => (section.id === 'journeys' ? journeys(audit) : section)),
    ],
  });
}

function panel(entries: Content): Html {
  return html`<div class="panel">${entries}</div>`;
}

function entry(left: Content, right: Content): Html {
  return html`<div class="entry group" tabindex="-1" data-item><div>${left}</div><div>${right}</div></div>`;
}

function link(journey: AuditedJourney): Html {
  return html`<a href="#journey-${journey.id}">${journeyName(journey)}</a>`;
}

function badges(journey: AuditedJourney): Content {
  if (!words.isAudited(journey)) return badge('suppressed', standings[journey.standing].name.toLowerCase());
  const kinds = new Set(journey.findings.map(({ kind }) => kind));
  return [
    [...kinds].map((kind) => html`${badge('survived', kind)} `),
    !kinds.has('no-kills') && badge(journey.kills > 0 ? 'killed' : 'not-run', words.killsPhrase(journey)),
  ];
}

function frozenView({ frozen }: Audit, byId: ReadonlyMap<string, AuditedJourney>): Html {
  const groups = frozen.map((group) => {
    const members = group.journeys.flatMap((id) => byId.get(id) ?? []);
    return html`<div data-item tabindex="-1"><h2>${words.groupName(group)}</h2>
      <ul>${members.map((journey) => html`<li>${link(journey)} ${badges(journey)}</li>`)}</ul></div>`;
  });
  return html`<p class="intro">The journeys with this tag, by the group that gives it to them. Those with no kill come first.</p>
    <div class="card notice inconclusive">${groups}</div>`;
}

function findingView({ journey, finding }: words.Flagged): Html {
  const { kind, file, line, code } = finding;
  return entry(
    html`${badge('survived', kind)} ${link(journey)}<br><code class="quiet">${printable(file)}:${line}</code>`,
    html`${code && html`<code>${oneLine(code)}</code><br>`}<span class="quiet">${words.findingMeanings[kind]}</span>`,
  );
}

function suiteMutants(
  audit: Audit,
  verdict: AuditedSuiteMutant['verdict'],
  title: string,
  intro: string,
  sources: ReadonlyMap<string, { source: string }>,
): Section {
  const found = audit.suiteMutants.flatMap((one) => (one.verdict === verdict && 'meaning' in one ? one : []));
  const entries = [...groupBy(found.slice(0, mostDiffs), ({ file }) => file)].flatMap(([file, own]) => {
    const lines = linesOf(sources.get(file)?.source ?? '');
    return own.map(
      (mutant) => html`<details class="entry" data-item>
        <summary><code>${printable(file)}:${mutant.line}</code><span class="name">${oneLine(lines[mutant.line - 1] ?? '', 90)}</span>${badge('unreached', mutant.operator)}</summary>
        ${diffView(diffOf(lines, mutant, 2))}<div class="reasons"><p>${mutant.meaning}</p></div>
      </details>`,
    );
  });
  const rest =
    found.length > mostDiffs &&
    html`<p class="intro">The other ${numeral(found.length - mostDiffs)} are in audit.json.</p>`;
  return { id: `${verdict}-suite`, title, intro, total: found.length, body: [panel(entries), rest] };
}

function journeys({ journeys: all, matrix }: Audit): Section {
  const killed = groupBy(
    matrix.flatMap((column) => column.killedBy.map((id) => ({ id, column }))),
    ({ id }) => id,
  );
  const views = all.map((journey) => journeyView(journey, killed.get(journey.id)?.map(({ column }) => column) ?? []));
  const intro = spareJourneys(all.filter(({ addsNone }) => addsNone).length);
  return { id: 'journeys', title: 'Journeys', total: all.length, intro, body: panel(views) };
}

function spareJourneys(spare: number): string {
  if (spare === 0) return 'No journey was found that could go without the loss of a kill.';
  if (spare === 1) return '1 journey could go without the loss of a kill.';
  return `${count(spare, 'journey')} could each go without the loss of a kill, though not all at once.`;
}

function journeyView(journey: AuditedJourney, kills: readonly Column[]): Html {
  const killsView = (title: string, columns: readonly Column[]): Content => {
    const links = columns.map(({ id, file, line, description, scored }) => {
      const place = html`<code>${printable(file)}:${line}</code>`;
      return html`${scored ? html`<a href="#line-${id}">${place}</a>` : place}<span class="quiet">${oneLine(description)}</span>`;
    });
    return links.length > 0 && html`<div><h4>${title}</h4>${foldedList(links, 8)}</div>`;
  };
  return html`<details class="entry" id="journey-${journey.id}" data-item>
    <summary>
      <span class="name">${journeyName(journey)}</span>
      ${journey.addsNone && html`<span class="quiet">adds none</span>`}${badges(journey)}
      <span class="quiet time">${duration(journey.ms)}</span>
    </summary>
    <div class="reasons">
      <p><code>${printable(journey.file)}:${journey.line}</code> <span class="quiet">${standings[journey.standing].meaning}
        ${words.isAudited(journey) && journey.unchecked.length > 0 && `Not checked in full for: ${journey.unchecked.join(', ')}.`}</span></p>
      ${journey.failure && messageView(journey.failure.message)}
      ${killsView(
        'Only this journey kills',
        kills.filter(({ id }) => journey.onlyKills.includes(id)),
      )}
      ${killsView(
        'It also kills',
        kills.filter(({ id }) => !journey.onlyKills.includes(id)),
      )}
    </div>
  </details>`;
}
