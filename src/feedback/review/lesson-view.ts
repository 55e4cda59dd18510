// The rules that the marks would teach, each with every line that it would silence.
import { highlight } from '../../report/page/highlight.js';
import { type Html, html } from '../../report/page/html.js';
import { badge, foldedList } from '../../report/page/parts.js';
import { oneLine, printable } from '../../report/text.js';
import type { SilencedLine } from '../learning/census.js';
import { changesAnything, type LearnedRule, type Lesson } from '../learning/lesson.js';
import { describeRule, notesOf, warningsOf } from '../learning/wording.js';

const statuses = { new: 'new', changed: 'changed', unchanged: 'written' };

export function lessonView(lesson: Lesson): Html {
  const { rules } = lesson;
  const pendingFirst = rules.toSorted((a, b) => Number(a.status === 'unchanged') - Number(b.status === 'unchanged'));
  return html`<div class="tally">
      <h2>What they teach</h2>
      ${changesAnything(lesson) && html`<button id="learn" type="button">Write it down</button>`}
    </div>
    ${
      rules.length === 0 &&
      html`<p class="quiet">Mark two lines of one kind unproductive, and the rule that they teach appears here, with every line that it would silence.</p>`
    }
    ${warningsOf(lesson).map((warning) => html`<p class="notice unreached">${warning}</p>`)}
    ${pendingFirst.map(ruleView)}
    ${notesOf(lesson).map((note) => html`<p class="quiet">${note}</p>`)}`;
}

function ruleView(learned: LearnedRule): Html {
  const { rule, status, text, lines } = learned;
  return html`<div class="rule">
    <div class="tally"><h3>${rule.id}</h3>${badge(status === 'unchanged' ? 'suppressed' : 'killed', statuses[status])}</div>
    <p>${describeRule(learned)}</p>
    ${foldedList(lines.map(lineView), 12)}
    <details class="more"><summary>Its file</summary><pre class="message">${text.slice(text.indexOf('\n') + 1)}</pre></details>
  </div>`;
}

function lineView({ file, line, code, partly }: SilencedLine): Html {
  return html`<span class="quiet">${printable(file)}:${line}${partly && ' keeps another mutant'}</span><code>${highlight(['', '', oneLine(code, 160)])}</code>`;
}
