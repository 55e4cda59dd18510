// The rules that the marks would teach, each with every line that it would silence.

import type { Rule } from '../../arid/rule.js';
import { count, oneLine, printable } from '../../base/text.js';
import { highlight } from '../../report/page/highlight.js';
import { type Html, html } from '../../report/page/html.js';
import { badge, foldedList } from '../../report/page/parts.js';
import { changesAnything, type LearnedRule, type LearnedRules } from '../learning/learned-rules.js';
import type { SilencedLine } from '../learning/rule-impact.js';
import { describeRule, notesOf, warningsOf } from '../learning/wording.js';

const statuses = { new: 'not written', changed: 'differs from its file', unchanged: 'written' };

/** This is a preview, so it must never speak of a change as made. */
export function rulesView(learned: LearnedRules): Html {
  const { rules, retired } = learned;
  const unwrittenFirst = rules.toSorted((a, b) => Number(a.status === 'unchanged') - Number(b.status === 'unchanged'));
  return html`${changesAnything(learned) && html`<button id="learn" type="button">Write it down</button>`}
    ${
      rules.length + retired.length === 0 &&
      html`<p class="quiet">Mark two lines of one kind unproductive, and the rule that they teach appears here, with every line that it would silence.</p>`
    }
    ${warningsOf(learned).map((warning) => html`<p class="notice unreached">${warning}</p>`)}
    ${retired.map(outdatedRuleView)}
    ${unwrittenFirst.map(ruleView)}
    ${notesOf({ ...learned, retired: [] }).map((note) => html`<p class="quiet">${note}</p>`)}`;
}

/** What writing would change, such as `1 new rule, a new ranking`. Empty if nothing. */
export function describeChanges({ rules, retired, shiftsChanged }: LearnedRules): string {
  const [added, changed] = ['new', 'changed'].map((wanted) => rules.filter(({ status }) => status === wanted).length);
  return [
    added && count(added, 'new rule'),
    changed && count(changed, 'changed rule'),
    retired.length > 0 && `the removal of ${count(retired.length, 'rule')}`,
    shiftsChanged && 'a new ranking',
  ]
    .filter(Boolean)
    .join(', ');
}

function outdatedRuleView({ id, file }: Rule): Html {
  return html`<div class="rule">
    <div class="spread"><h3>${id}</h3>${badge('unreached', 'still in force')}</div>
    <p>The marks no longer bear it out, but it silences lines until you write that down, which deletes <code>${printable(file)}</code>.</p>
  </div>`;
}

function ruleView(learned: LearnedRule): Html {
  const { rule, status, text, lines } = learned;
  return html`<div class="rule">
    <div class="spread"><h3>${rule.id}</h3>${badge(status === 'unchanged' ? 'killed' : 'unreached', statuses[status])}</div>
    <p>${describeRule(learned)}</p>
    ${foldedList(lines.map(lineView), 12)}
    <details class="more"><summary>Its file</summary><pre class="message">${text.slice(text.indexOf('\n') + 1)}</pre></details>
  </div>`;
}

function lineView({ file, line, code, partly }: SilencedLine): Html {
  return html`<span class="quiet">${printable(file)}:${line}${partly && ' keeps another mutant'}</span><code>${highlight(['', '', oneLine(code, 160)])}</code>`;
}
