// `report.html`: the sections of a run's report, survivors first.
import { type Aside, planAsides } from '../asides.js';
import { checksText, checksTitle } from '../checks.js';
import { type Finding, findingsOf, journeysOf } from '../findings.js';
import type { Report } from '../report.js';
import { numeral } from '../text.js';
import { renderDocument } from './document.js';
import { fileView } from './file-view.js';
import { type Content, html } from './html.js';
import { journeysView } from './journey-view.js';
import { mutantView } from './mutant-view.js';
import { overview } from './overview.js';
import { foldedList, type Section } from './parts.js';

const mostCards = 500;
const mostOpenLines = 150;

const headings = {
  survived: { title: 'Survived', intro: 'The line ran, broken, and every journey still passed.' },
  unreached: { title: 'Unreached', intro: 'No journey runs these lines, so none could notice a break.' },
  inconclusive: { title: 'Inconclusive', intro: 'waylay cannot know, so these count neither way.' },
  suppressed: { title: 'Suppressed', intro: 'These were not tried. Mark one productive, and the next run tries it.' },
};

/** What stands at the foot of a mutant's card. */
export type Actions = (finding: Finding) => Content;

/** `more` sections stand after the mutants, and before the files. */
export function renderPage(report: Report, more: readonly Section[] = []): string {
  return renderDocument({ title: 'waylay report', lead: overview(report), sections: sectionsOf(report, more) });
}

export function sectionsOf(report: Report, more: readonly Section[], actions?: Actions): Section[] {
  return [
    ...(['survived', 'unreached', 'inconclusive'] as const).map((kind) => cards(report, kind, actions)),
    checks(report),
    ...more,
    files(report),
    { id: 'journeys', title: 'Journeys', total: report.journeys.length, body: panel(journeysView(report)) },
    ...planAsides(report).map(asideSection),
  ];
}

export function cards(report: Report, kind: keyof typeof headings, actions?: Actions): Section {
  const findings = findingsOf(report, kind);
  const journeys = journeysOf(report);
  const rest = findings.length - mostCards;
  const body = [
    findings.slice(0, mostCards).map((finding) => mutantView(finding, journeys, actions?.(finding))),
    rest > 0 && html`<p class="intro">The other ${numeral(rest)} are under <a href="#files">Files</a>.</p>`,
  ];
  return { id: kind, ...headings[kind], total: findings.length, body };
}

function checks(report: Report): Section {
  const table = checksText(report, Number.POSITIVE_INFINITY).join('\n');
  const body = panel(html`<pre class="message">${table}</pre>`);
  return { id: 'checks', title: checksTitle, total: report.checks?.rows.length ?? 0, body };
}

function files(report: Report): Section {
  const journeys = journeysOf(report);
  const open = report.files.reduce((sum, { lines }) => sum + lines.length, 0) <= mostOpenLines;
  return {
    id: 'files',
    title: 'Files',
    intro: 'What became of each line. Open a line to see its mutant.',
    total: report.files.length,
    body: panel(report.files.map((file) => fileView(file, journeys, open))),
  };
}

function asideSection({ title, total, groups }: Aside): Section {
  const rows = groups.map(({ reason, items }) => {
    const places = items.map((item) => html`<code>${item}</code>`);
    return html`<div class="entry group" tabindex="-1" data-item><p>${reason}</p><div>${foldedList(places, 5)}</div></div>`;
  });
  return { id: title.toLowerCase().replaceAll(' ', '-'), title, total, body: panel(rows) };
}

function panel(entries: Section['body']): Section['body'] {
  return html`<div class="panel">${entries}</div>`;
}
