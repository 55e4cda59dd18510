// `report.html`: the sections of a run's report, survivors first.

import { sumBy } from '../../base/collections.js';
import { numeral } from '../../base/text.js';
import { journeysOf, type Report } from '../../model/report.js';
import { checkNotes, checkRows, checksTitle } from '../checks.js';
import { countHoles, holesToShow, type ShownHole } from '../holes.js';
import { type MinorSection, planSections } from '../minor-sections.js';
import { describeSurvival } from '../outcome.js';
import { mutantsToShow, type ShownMutant } from '../shown-mutants.js';
import { mutantAnchor } from './address.js';
import { renderDocument } from './document.js';
import { fileView } from './file-view.js';
import { type Content, html } from './html.js';
import { journeysView } from './journey-view.js';
import { mutantView } from './mutant-view.js';
import { overview } from './overview.js';
import { entry, foldedList, panel, type Section } from './parts.js';

/** For each verdict. */
export const mostCards = 2000;
const mostOpenLines = 150;

const headings = {
  survived: { title: 'Survived' },
  unreached: { title: 'Unreached', intro: 'No journey runs these lines, so none could notice a break.' },
  inconclusive: { title: 'Inconclusive', intro: 'waylay cannot know, so these count neither way.' },
  suppressed: { title: 'Suppressed', intro: 'These were not tried. Mark one productive, and the next run tries it.' },
};

type CardKind = keyof typeof headings;

export interface CardOptions {
  /** The verdicts whose mutants get cards. */
  readonly kinds?: readonly CardKind[];
  /** What stands at the foot of each card. */
  readonly actions?: (shown: ShownMutant, hole: ShownHole) => Content;
}

export function renderPage(report: Report): string {
  return renderDocument({ title: 'waylay report', lead: overview(report), sections: sectionsOf(report) });
}

export function sectionsOf(report: Report, options: CardOptions = {}): Section[] {
  const { kinds = ['survived', 'unreached', 'inconclusive'], actions } = options;
  const groupsOf = (kind: CardKind): ShownHole[] =>
    kind === 'survived' ? holesToShow(report) : mutantsToShow(report, kind).map((shown) => [shown]);
  const found = kinds.map((kind) => ({ kind, groups: groupsOf(kind) }));
  const withCards = found.flatMap(({ groups }) =>
    groups
      .flat()
      .slice(0, mostCards)
      .map(({ mutant }) => mutant.id),
  );
  return [
    ...found.map(({ kind, groups }) => cardsSection(report, kind, groups, actions)),
    checksSection(report),
    filesSection(report, new Set(withCards)),
    { id: 'journeys', title: 'Journeys', total: report.journeys.length, body: panel(journeysView(report)) },
    ...planSections(report).map(minorSection),
  ];
}

function cardsSection(
  report: Report,
  kind: CardKind,
  groups: readonly ShownHole[],
  actions: CardOptions['actions'],
): Section {
  const journeys = journeysOf(report);
  const mutants = groups.flatMap((hole) => hole.map((shown) => ({ shown, hole })));
  const rest = mutants.length - mostCards;
  const body = [
    mutants.slice(0, mostCards).map(({ shown, hole }) => mutantView(shown, journeys, actions?.(shown, hole), hole)),
    rest > 0 && html`<p class="intro">The other ${numeral(rest)} are under <a href="#files">Files</a>.</p>`,
  ];
  const intro = [describeSurvival(report), countHoles(groups)].filter(Boolean).join(' ');
  return { id: kind, intro, ...headings[kind], total: mutants.length, body };
}

function checksSection(report: Report): Section {
  const { checks, files } = report;
  const rows = checkRows(report).map(([place, description, stoppedBy, cost], index) =>
    entry(
      html`<a href="#${mutantAnchor(checks?.rows[index]?.mutant ?? '')}"><code>${place}</code></a> <span class="quiet">${description}</span>`,
      html`Stopped by ${stoppedBy} <span class="quiet">${cost}</span>`,
    ),
  );
  const intro = checks && checkNotes(checks, files).join(' ');
  return { id: 'checks', title: checksTitle, total: rows.length, intro, body: panel(rows) };
}

function filesSection(report: Report, withCards: ReadonlySet<string>): Section {
  const journeys = journeysOf(report);
  const open = sumBy(report.files, ({ lines }) => lines.length) <= mostOpenLines;
  return {
    id: 'files',
    title: 'Files',
    intro: 'What became of each line. Open a line to see its mutant.',
    total: report.files.length,
    body: panel(report.files.map((file) => fileView(file, { journeys, withCards }, open))),
  };
}

function minorSection({ title, total, groups }: MinorSection): Section {
  const rows = groups.map((group) => {
    const places = group.items.map((item) => html`<code>${item}</code>`);
    return entry(group.reason, foldedList(places, 5), { total: group.total ?? places.length });
  });
  return { id: title.toLowerCase().replaceAll(' ', '-'), title, total, body: panel(rows) };
}
