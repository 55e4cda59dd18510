// The review page: the views of `report.html`, with a way to mark on each card and the lesson beside them.
import type { Finding } from '../../report/findings.js';
import { renderDocument } from '../../report/page/document.js';
import { type Html, html } from '../../report/page/html.js';
import { overview } from '../../report/page/overview.js';
import { cards, sectionsOf } from '../../report/page/report-page.js';
import type { Report } from '../../report/report.js';
import { maxReasonLength } from '../mark.js';
import { script } from './script.js';
import { style } from './style.js';

export function renderReviewPage(report: Report): string {
  // The cards of suppressed mutants say all that the report's list of them does.
  const sections = sectionsOf(report, [cards(report, 'suppressed', actions)], actions).filter(
    ({ id }) => id !== 'suppressed-lines',
  );
  return renderDocument({ title: 'waylay review', lead: overview(report), sections, served: { style, script, aside } });
}

function actions({ mutant }: Finding): Html {
  return html`<div class="marking" role="group" aria-label="Is this mutant worth showing?" data-mutant="${mutant.id}">
    <input type="text" maxlength="${maxReasonLength}" placeholder="Reason, if you like" aria-label="Reason">
    <button type="button" class="killed" data-word="productive" aria-pressed="false" aria-keyshortcuts="p">Productive</button>
    <button type="button" class="unreached" data-word="unproductive" aria-pressed="false" aria-keyshortcuts="u">Unproductive</button>
  </div>`;
}

const aside = html`<aside aria-label="Your marks, and what they teach">
  <div class="desk">
    <div class="tally">
      <h2 id="tally">Marks</h2>
      <button id="undo" type="button" aria-keyshortcuts="z" disabled>Undo</button>
    </div>
    <progress id="progress" aria-labelledby="tally" value="0"></progress>
    <p id="said" class="quiet" role="status"></p>
    <p id="trouble" class="notice survived" role="alert" hidden></p>
    <ul class="shortcuts quiet">
      <li><kbd>p</kbd> productive</li>
      <li><kbd>u</kbd> unproductive</li>
      <li><kbd>r</kbd> give a reason</li>
      <li><kbd>w</kbd> withdraw</li>
      <li><kbd>j</kbd> <kbd>k</kbd> move</li>
      <li><kbd>z</kbd> undo</li>
    </ul>
  </div>
  <div id="lesson" tabindex="0" role="region" aria-label="What the marks teach"></div>
</aside>`;
