// One file, with what became of each line in scope.

import { groupBy } from '../../base/collections.js';
import { clip, count, linesOf, oneLine, printable } from '../../base/text.js';
import { heldBackWording, type LineAccount } from '../../model/mutant.js';
import type { JourneysById, JudgedMutant, ReportedFile } from '../../model/report.js';
import { countVerdicts } from '../../model/tally.js';
import { diffOf } from '../diff.js';
import { explainWhole, listVerdicts, nameOf } from '../wording.js';
import { lineAnchor, mutantAnchor } from './address.js';
import { highlight } from './highlight.js';
import { type Content, type Html, html } from './html.js';
import { diffView, ownLink, passedView } from './mutant-view.js';
import { badge, bar, journeyLink, messageView } from './parts.js';

const context = 2;

interface PageFacts {
  readonly journeys: JourneysById;
  /** The ids of the mutants that have a card on the page. Any other has its address here. */
  readonly withCards: ReadonlySet<string>;
}

export function fileView(file: ReportedFile, page: PageFacts, open: boolean): Html {
  const lines = linesOf(file.source);
  const accounts = new Map(file.lines.map((account) => [account.line, account]));
  const mutants = groupBy(file.mutants, ({ location }) => location.start.line);
  const rows = shownLines([...accounts.keys(), ...mutants.keys()], lines.length).map((line, index, shown) => {
    const [account, found] = [accounts.get(line), mutants.get(line)];
    const code = highlight(['', '', printable(clip(lines[line - 1] ?? '', 400))]);
    const cells = html`<span class="number">${line}</span><code>${code}</code>`;
    const gap =
      index > 0 && shown[index - 1] !== line - 1 && html`<div class="row gap"><span class="number">⋯</span></div>`;
    if (found) return [gap, found.map((mutant) => mutatedRow(cells, mutant, lines, page))];
    return [
      gap,
      html`<div class="row ${account ? 'accounted' : 'context'}">${cells}${account && accountView(account)}</div>`,
    ];
  });
  return html`<details class="entry" data-item ${open && html`open`}>
    <summary>
      <code class="name">${printable(file.path)}</code>
      <span class="quiet">${[count(file.lines.length, 'line'), ...listVerdicts([file])].join(' · ')}</span>
      ${bar(countVerdicts([file]))}
    </summary>
    <div class="code listing">${rows}</div>
  </details>`;
}

function shownLines(inScope: readonly number[], last: number): number[] {
  const near = inScope.flatMap((line) => Array.from({ length: 2 * context + 1 }, (_, step) => line - context + step));
  return [...new Set(near)].filter((line) => line >= 1 && line <= last).sort((a, b) => a - b);
}

function mutatedRow(cells: Html, mutant: JudgedMutant, lines: readonly string[], page: PageFacts): Html {
  const { id, verdict } = mutant;
  const { journeys } = page;
  const hasCard = page.withCards.has(id);
  const label = verdict.kind === 'suppressed' ? `arid: ${oneLine(verdict.rule, 40)}` : undefined;
  return html`<details class="mutated ${verdict.kind}" id="${lineAnchor(id)}">
    <summary class="row">${cells}${badge(verdict.kind, label)}</summary>
    <div class="proof" ${!hasCard && html`id="${mutantAnchor(id)}"`}>
      ${diffView(diffOf(lines, mutant))}
      <p>${explainWhole(verdict, journeys)}</p>
      ${verdict.kind === 'killed' && [messageView(verdict.message), html`<p>Killed by ${journeyLink(verdict.journey, nameOf(verdict.journey, journeys))}</p>`]}
      ${verdict.kind === 'survived' && !hasCard && passedView(verdict, journeys, 3)}
      <p><code class="quiet">npx waylay show ${printable(id)}</code> ${hasCard ? html`<a href="#${mutantAnchor(id)}">Its card</a>` : ownLink(mutant)}</p>
    </div>
  </details>`;
}

function accountView(account: LineAccount): Content {
  const note = (text: string) => html`<span class="account">${oneLine(text)}</span>`;
  switch (account.kind) {
    case 'mutated':
      return note('mutated');
    case 'arid':
      return badge('suppressed', `arid: ${oneLine(account.rule, 40)}`);
    case 'guarded':
      return note('guarded by the compiler');
    case 'held-back':
      return note(`held back: ${heldBackWording[account.protects].reason}`);
    case 'nothing':
      return note(account.reason);
  }
}
