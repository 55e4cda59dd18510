// The review page: the sections of `report.html`, with a way to mark on each card, and the learned rules beside them.

import { maxReasonLength } from '../../marks/mark.js';
import type { Report } from '../../model/report.js';
import type { ShownHole } from '../../report/holes.js';
import { renderDocument } from '../../report/page/document.js';
import { type Html, html } from '../../report/page/html.js';
import { overview } from '../../report/page/overview.js';
import { sectionsOf } from '../../report/page/report-page.js';
import type { ShownMutant } from '../../report/shown-mutants.js';
import { createCards } from './in-page/cards.js';
import { addControls } from './in-page/controls.js';
import { createRulesPanel } from './in-page/rules-panel.js';
import { connect } from './in-page/server.js';
import { style } from './style.js';

const script = `const server = (${connect})();
const rules = (${createRulesPanel})(server);
(${addControls})(view, (${createCards})(server, rules), rules);`;

/** The page sends `runKey` with each request, so that the server can tell when a newer run has replaced it. */
export function renderReviewPage(report: Report, runKey: string): string {
  const kinds = ['survived', 'unreached', 'inconclusive', 'suppressed'] as const;
  // The cards of suppressed mutants say all that the report's list of them does.
  const sections = sectionsOf(report, { kinds, actions }).filter(({ id }) => id !== 'suppressed-lines');
  const aside = sidePanel(runKey);
  return renderDocument({
    title: 'waylay review',
    lead: overview(report),
    sections,
    aside,
    style,
    script,
    isServed: true,
  });
}

function actions({ mutant }: ShownMutant, hole: ShownHole): Html {
  return html`<div class="marking" role="group" aria-label="Is this mutant worth showing?" data-mutant="${mutant.id}">
    <label><input type="text" maxlength="${maxReasonLength}" autocomplete="off" placeholder="Reason, if you like" aria-label="Reason"></label>
    <button type="button" class="killed" data-word="productive" aria-pressed="false" aria-keyshortcuts="p">Productive</button>
    <button type="button" class="unreached" data-word="unproductive" aria-pressed="false" aria-keyshortcuts="u">Unproductive</button>
    <button type="button" data-word="withdraw" aria-keyshortcuts="w" aria-disabled="true">Withdraw</button>
    ${hole.length > 1 && hole[0].mutant === mutant && holeActions(hole.length)}
  </div>`;
}

function holeActions(size: number): Html {
  return html`<div class="whole-hole">
    <span class="quiet">All ${size} of this hole:</span>
    <button type="button" data-hole-word="productive" aria-keyshortcuts="Shift+P">All productive</button>
    <button type="button" data-hole-word="unproductive" aria-keyshortcuts="Shift+U">All unproductive</button>
  </div>`;
}

function sidePanel(runKey: string): Html {
  return html`<aside aria-label="Your marks, and what they teach" data-run="${runKey}">
    <div class="controls">
      <div class="spread">
        <h2 id="tally">Marks</h2>
        <button id="undo" type="button" aria-keyshortcuts="z" aria-disabled="true">Undo</button>
      </div>
      <progress id="progress" aria-labelledby="tally" value="0"></progress>
      <p id="status" class="quiet" role="status"></p>
      <div id="problem" class="notice survived" hidden>
        <p role="alert"></p>
        <button id="overwrite" type="button" hidden>Replace it with my reason</button>
      </div>
      <ul class="shortcuts quiet">
        <li><kbd>p</kbd> productive</li>
        <li><kbd>u</kbd> unproductive</li>
        <li><kbd>P</kbd> <kbd>U</kbd> the whole hole</li>
        <li><kbd>r</kbd> give a reason</li>
        <li><kbd>w</kbd> withdraw</li>
        <li><kbd>j</kbd> <kbd>k</kbd> move</li>
        <li><kbd>z</kbd> undo</li>
        <li><kbd>l</kbd> to the rules and back</li>
      </ul>
    </div>
    <details id="rules">
      <summary aria-keyshortcuts="l"><b>What they teach</b> <span id="rules-summary" class="quiet"></span></summary>
      <div id="rules-body" tabindex="0" role="region" aria-label="What the marks teach"></div>
    </details>
  </aside>`;
}
