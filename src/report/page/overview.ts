// The top of the page: what came of the run.

import { count, duration, numeral, oneLine, percent } from '../../base/text.js';
import type { Report } from '../../model/report.js';
import { certaintyOf, countVerdicts } from '../../model/tally.js';
import { describeOutcome, isUnsettled, shownScore } from '../outcome.js';
import { countMutants, describeLines, verdictNames } from '../wording.js';
import { type Html, html } from './html.js';
import { bar, foldedList, messageView } from './parts.js';

export function overview(report: Report): Html {
  const { outcome } = report;
  const score = shownScore(report);
  return html`<div class="overview">
    <div class="headline">
      <div>
        <h1>${title(report)}</h1>
        <p>${describeOutcome(report)}</p>
      </div>
      ${score !== null && html`<p class="score" aria-hidden="true">${percent(score)}<small>killed</small></p>`}
    </div>
    ${
      outcome.kind === 'untrusted' &&
      html`<div class="notice survived">${messageView(outcome.cause)}<p>${oneLine(outcome.remedy, 1000)}</p></div>`
    }
    ${countMutants(report) > 0 && verdictsView(report)}
    <p class="quiet">${report.files.length > 0 && describeLines(report)} ${effort(report)}</p>
  </div>
  ${report.warnings.length > 0 && warningsView(report.warnings)}`;
}

function title(report: Report): string {
  if (report.outcome.kind === 'untrusted') return 'Do not rely on this run';
  if (report.outcome.kind === 'interrupted') return 'Interrupted';
  const total = countMutants(report);
  if (total === 0) return 'Nothing to break';
  if (isUnsettled(report))
    return `No firm verdict on ${count(certaintyOf(report.files, report.sample).unsettled, 'break')}`;
  const { killed, survived, unreached } = countVerdicts(report.files);
  if (survived + unreached > 0) return `The journeys missed ${count(survived + unreached, 'break')}`;
  const isWhole = killed === total && !report.sample;
  return isWhole ? 'The journeys caught every break' : `The journeys caught ${count(killed, 'break')}`;
}

function effort({ journeys, runners, ms }: Report): string {
  if (runners.length === 0) return '';
  return `${count(journeys.length, 'journey')} on ${oneLine(runners.join(' and '))}, in ${duration(ms)}.`;
}

function verdictsView(report: Report): Html {
  const counts = countVerdicts(report.files);
  const kinds = (Object.keys(counts) as (keyof typeof counts)[]).filter(
    (kind) => counts[kind] > 0 && kind !== 'suppressed',
  );
  return html`${bar(counts)}
    <ul class="legend">${kinds.map((kind) => html`<li class="${kind}"><b>${numeral(counts[kind])}</b> ${verdictNames[kind]}</li>`)}</ul>`;
}

export function warningsView(warnings: readonly string[]): Html {
  const items = warnings.map((warning) => oneLine(warning, 1000));
  return html`<div class="notice unreached"><h2>${count(items.length, 'warning')}</h2>${foldedList(items, 5)}</div>`;
}
