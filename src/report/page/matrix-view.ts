// The kill matrix as a picture: a row for each journey and a column for each mutant, both in bands by file.
import { type Audit, type AuditedJourney, type Column, signs } from '../../audit/audit.js';
import { isAudited, killsPhrase } from '../audit-wording.js';
import { groupBy } from '../tally.js';
import { clip, count, oneLine, printable } from '../text.js';
import { journeyName } from '../wording.js';
import { type Html, html } from './html.js';

/** Strongest first: where several mutants share a column, it shows the strongest of their signs. */
const inks = [
  { sign: signs.killed, name: 'killed', tone: 'killed', opacity: 1 },
  { sign: signs.failed, name: 'failed once, not proved', tone: 'killed', opacity: 0.4 },
  { sign: signs.passed, name: 'reached, and passed', tone: 'survived', opacity: 0.22 },
  { sign: signs.untried, name: 'not tried, or never began', tone: 'not-run', opacity: 0.22 },
];

const frame = { width: 1040, labels: 290, bars: 70, top: 26, text: 13 };
const plotWidth = frame.width - frame.labels - frame.bars;
const mostColumns = plotWidth / 2;
/** Up to here every row has its title. Beyond, rows shrink and only their files are named. */
const mostTitled = 60;
const tallest = 1100;

export function matrixView({ journeys, matrix }: Audit): Html {
  const bands = [...groupBy(journeys.filter(isAudited), ({ file }) => file)];
  const total = bands.flatMap(([, own]) => own).length;
  const titled = total <= mostTitled;
  const rowHeight = titled ? 17 : Math.max(1, Math.min(10, Math.floor(tallest / total)));
  const perColumn = Math.ceil(matrix.length / mostColumns) || 1;
  const grid: Grid = {
    perColumn,
    rowHeight,
    titled,
    cell: Math.min(22, plotWidth / Math.ceil(matrix.length / perColumn)),
    mostKills: Math.max(1, ...journeys.map(({ kills }) => kills)),
  };

  let y = frame.top;
  const views = bands.map(([file, own]) => {
    const top = y;
    // A band is never thinner than its name, unless there are so many that none could be named.
    const least = bands.length <= 2 * mostTitled ? frame.text + 2 : 0;
    y += titled ? (own.length + 1) * rowHeight + 6 : Math.max(least, own.length * rowHeight + 2);
    const first = titled ? top + rowHeight + 4 : top + 1;
    return html`<line x2="${frame.width}" y1="${top}" y2="${top}" stroke="var(--line)"/>
      ${y - top > frame.text && html`<text x="0" y="${top + 12}" fill="var(--quiet)" font-size="11">${tail(file, 42)}${!titled && ` · ${own.length}`}</text>`}
      ${own.map((journey, index) => rowView(journey, first + index * rowHeight, grid))}`;
  });
  return html`<p class="legend quiet">${inks.map(keyView)}${perColumn > 1 && html`<span>each column stands for ${count(perColumn, 'mutant')}</span>`}</p>
    <div class="panel"><div class="reasons">
    <svg viewBox="0 0 ${frame.width} ${y + 4}" role="group" aria-label="${count(total, 'journey')} against ${count(matrix.length, 'mutant')}">
      ${columnsView(matrix, y, grid)}${views}
    </svg></div></div>`;
}

interface Grid {
  readonly perColumn: number;
  readonly cell: number;
  readonly rowHeight: number;
  readonly titled: boolean;
  readonly mostKills: number;
}

function keyView({ name, tone, opacity }: (typeof inks)[number]): Html {
  return html`<span><svg width="10" height="10" aria-hidden="true"><rect class="${tone}" width="10" height="10" fill="var(--fill)" opacity="${opacity}"/></svg> ${name}</span>`;
}

function columnsView(matrix: readonly Column[], bottom: number, { cell, perColumn }: Grid): Html[] {
  let x = frame.labels;
  return [...groupBy(matrix, ({ file }) => file)].map(([file, own], index) => {
    const [left, width] = [x, (own.length * cell) / perColumn];
    x += width;
    const letters = Math.floor(width / 6.5);
    return html`<g><title>${printable(file)}: ${count(own.length, 'mutant')}</title>
      <rect x="${round(left)}" width="${round(width)}" height="${bottom}" fill="var(--line)" opacity="${index % 2 ? 0.35 : 0.08}"/>
      ${letters >= 5 && html`<text x="${round(left + 2)}" y="17" fill="var(--quiet)" font-size="11">${tail(file, letters)}</text>`}</g>`;
  });
}

function rowView(journey: AuditedJourney, y: number, grid: Grid): Html {
  const { cell, rowHeight, titled, perColumn, mostKills } = grid;
  const height = rowHeight - (titled ? 2 : 0);
  const row = journey.row.replace(
    new RegExp(`.{1,${perColumn}}`, 'g'),
    (part) => inks.find(({ sign }) => part.includes(sign))?.sign ?? signs.unreached,
  );
  const paths = inks.map(({ sign, tone, opacity }) => {
    // Wide cells are drawn singly, with a gap. Narrow ones are drawn in runs, which keeps a large picture small.
    const runs = [...row.matchAll(new RegExp(cell >= 6 ? `[${sign}]` : `[${sign}]+`, 'g'))].map(({ index, 0: run }) => {
      const width = round(run.length * cell - (cell >= 6 ? 1.5 : 0));
      return `M${round(frame.labels + index * cell)} ${y}h${width}v${height}h-${width}z`;
    });
    return (
      runs.length > 0 && html`<path class="${tone}" fill="var(--fill)" opacity="${opacity}" d="${runs.join('')}"/>`
    );
  });
  const right = frame.width - frame.bars + 8;
  const flagged = journey.findings.length > 0;
  return html`<a href="#journey-${journey.id}" tabindex="-1"><title>${journeyName(journey)}: ${killsPhrase(journey)}</title>
    <rect y="${y}" width="${frame.width}" height="${rowHeight}" fill="transparent"/>
    ${titled && html`<text x="10" y="${y + 12}" fill="var(${flagged ? '--red' : '--ink'})" font-size="12">${oneLine(journey.titlePath.at(-1) ?? '', 42)}</text>`}
    ${flagged && html`<rect x="${frame.labels - 7}" y="${y}" width="4" height="${height}" fill="var(--red)"/>`}
    ${paths}
    <rect x="${right}" y="${y}" width="${round((36 * journey.kills) / mostKills)}" height="${height}" fill="var(--green)" opacity=".5"/>
    ${titled && html`<text x="${frame.width}" y="${y + 12}" text-anchor="end" fill="var(--quiet)" font-size="11">${journey.kills}</text>`}
  </a>`;
}

/** The end of a path says more than its start. */
function tail(path: string, letters: number): string {
  const text = printable(path);
  return text.length <= letters ? text : clip(text.slice(text.lastIndexOf('/') + 1), letters);
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
