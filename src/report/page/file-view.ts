// One file, with the account of each line in scope.
import type { LineAccount } from '../../plan/mutant.js';
import { diffOf, linesOf } from '../diff.js';
import type { Journeys } from '../findings.js';
import type { JudgedMutant, ReportedFile } from '../report.js';
import { countVerdicts, groupBy } from '../tally.js';
import { clip, count, oneLine, printable } from '../text.js';
import { explainWhole, listVerdicts } from '../wording.js';
import { highlight } from './highlight.js';
import { type Content, type Html, html } from './html.js';
import { diffView } from './mutant-view.js';
import { badge, bar, messageView } from './parts.js';

const context = 2;

export function fileView(file: ReportedFile, journeys: Journeys, open = false): Html {
  const lines = linesOf(file.source);
  const accounts = new Map(file.lines.map((account) => [account.line, account]));
  const mutants = groupBy(file.mutants, ({ location }) => location.start.line);
  const rows = shownLines([...accounts.keys(), ...mutants.keys()], lines.length).map((line, index, shown) => {
    const [account, found] = [accounts.get(line), mutants.get(line)];
    const code = highlight(['', '', printable(clip(lines[line - 1] ?? '', 400))]);
    const cells = html`<span class="number">${line}</span><code>${code}</code>`;
    const gap =
      index > 0 && shown[index - 1] !== line - 1 && html`<div class="row gap"><span class="number">⋯</span></div>`;
    if (found) return [gap, found.map((mutant) => mutatedRow(cells, mutant, lines, journeys))];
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

function mutatedRow(cells: Html, mutant: JudgedMutant, lines: readonly string[], journeys: Journeys): Html {
  const { verdict } = mutant;
  const label = verdict.kind === 'suppressed' ? `arid: ${oneLine(verdict.rule, 40)}` : undefined;
  return html`<details class="mutated ${verdict.kind}" id="line-${mutant.id}">
    <summary class="row">${cells}${badge(verdict.kind, label)}</summary>
    <div class="proof">
      ${diffView(diffOf(lines, mutant))}
      <p>${explainWhole(verdict, journeys)} <code class="quiet">npx waylay show ${printable(mutant.id)}</code></p>
      ${verdict.kind === 'killed' && messageView(verdict.message)}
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
    case 'nothing':
      return note(account.reason);
  }
}
