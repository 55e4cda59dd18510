// The kill matrix as a picture: a row for each journey and a column for each mutant, both grouped by file.

import { groupBy } from '../../base/collections.js';
import { count, oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { journeyAnchor, mutantAnchor } from '../../report/page/address.js';
import { type Html, html } from '../../report/page/html.js';
import { type Audit, type AuditedJourney, type Column, signs } from '../audit.js';
import { isAudited, killsPhrase } from './wording.js';

const cellKinds = [
  { sign: signs.killed, name: 'killed', style: 'cell-killed' },
  { sign: signs.failed, name: 'failed once, not proved', style: 'cell-failed' },
  { sign: signs.passed, name: 'reached, and passed', style: 'cell-passed' },
  { sign: signs.untried, name: 'not tried, or never began', style: 'cell-untried' },
];

/** In pixels: the room for cells in a wide window, and the range of a cell's width at full size. */
const room = 740;
const cellWidths = { least: 12, most: 24 };
/** With more rows than this, the fitted picture has thin rows and names only their files. */
const mostNamedRows = 60;

/** Its cells are drawn at full size, to be scrolled. A checkbox fits a large one into the window, by style alone. */
export function matrixView({ journeys, matrix }: Audit): Html {
  const rows = journeys.filter(isAudited);
  const width = matrix.length * Math.max(cellWidths.least, Math.min(cellWidths.most, Math.floor(room / matrix.length)));
  const isTall = rows.length > mostNamedRows;
  const groups = [...groupBy(rows, ({ file }) => file)].map(
    ([file, own]) => html`<div class="matrix-group">
      <div class="matrix-file" title="${printable(file)}">${baseName(file)}</div>
      ${own.map((journey) => rowView(journey, matrix.length, width))}
    </div>`,
  );
  const size = `${count(rows.length, 'journey')} against ${count(matrix.length, 'mutant')}`;
  return html`<p class="matrix-legend quiet">
      ${cellKinds.map(({ name, style }) => html`<span><svg viewBox="0 0 1 1" aria-hidden="true"><path class="${style}" d="M0 .5h1"/></svg> ${name}</span>`)}
      <span><i class="flagged"></i> the journey has a finding</span>
      ${(isTall || width > room) && html`<label><input id="fit" type="checkbox" autocomplete="off" checked> Fit it into the window</label>`}
    </p>
    <div class="panel">
      <p id="matrix-cell" role="status">Point at a cell, or use the arrow keys, to name it. A click or Enter opens its mutant.</p>
      <div class="matrix ${isTall && 'tall'}" id="matrix-cells" tabindex="0" role="group" aria-label="${size}"><div class="matrix-grid">
        <div class="matrix-head"><span class="matrix-name">Journey<b>kills</b></span>${headView(matrix, width)}</div>
        ${groups}
        <div class="matrix-columns"><svg viewBox="0 0 ${matrix.length} 1" preserveAspectRatio="none">${matrix.map(columnView)}</svg></div>
      </div></div>
    </div>`;
}

function headView(matrix: readonly Column[], width: number): Html {
  const share = (columns: number) => `${((100 * columns) / matrix.length).toFixed(3)}%`;
  let before = 0;
  const files = [...groupBy(matrix, ({ file }) => file)].map(([file, { length }]) => {
    const x = share(before);
    before += length;
    const isCramped = (length * room) / matrix.length < 40;
    // An inner picture cuts off a name that is wider than its columns.
    return html`<svg x="${x}" width="${share(length)}"><title>${printable(file)}: ${count(length, 'mutant')}</title>
      <rect width="100%" height="100%"/><text class="${isCramped && 'cramped'}" x="3" y="17">${baseName(file)}</text></svg>`;
  });
  return html`<svg width="${width}" aria-hidden="true">${files}</svg>`;
}

/** One link lies over all the cells of a column, so that the picture's size does not grow with rows times columns. */
function columnView({ id, file, line, description }: Column, index: number): Html {
  return html`<a href="#${mutantAnchor(id)}" tabindex="-1"><title>${printable(file)}:${line} ${oneLine(description)}</title><rect x="${index}" width="1" height="1"/></a>`;
}

function rowView(journey: AuditedJourney, columns: number, width: number): Html {
  const paths = cellKinds.map(({ sign, name, style }) => {
    // Neighbours of one kind are one line, which the style sheet dashes into cells.
    const runs = [...journey.row.matchAll(new RegExp(`[${sign}]+`, 'g'))].map(
      ({ index, 0: run }) => `M${index} .5h${run.length}`,
    );
    return runs.length > 0 && html`<path class="${style}" data-name="${name}" d="${runs.join('')}"/>`;
  });
  const name = journeyName(journey);
  return html`<div class="matrix-row" data-row="${name} ${printable(journey.file)}" data-name="${name}">
    <a class="matrix-name ${journey.findings.length > 0 && 'flagged'}" href="#${journeyAnchor(journey.id)}" tabindex="-1" title="${name}: ${killsPhrase(journey)}"><span>${oneLine(journey.titlePath.at(-1) ?? '')}</span><b>${journey.kills}</b></a>
    <svg width="${width}" viewBox="0 0 ${columns} 1" preserveAspectRatio="none" aria-hidden="true">${paths}</svg>
  </div>`;
}

function baseName(path: string): string {
  return printable(path.slice(path.lastIndexOf('/') + 1));
}
