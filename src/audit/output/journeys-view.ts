// The journeys of an audit's page, each with its findings and its kills.

import { groupBy } from '../../base/collections.js';
import { count, duration, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import { journeyAnchor } from '../../report/page/address.js';
import { type Content, type Html, html } from '../../report/page/html.js';
import { badge, foldedList, messageView, mutantLink, panel, type Section } from '../../report/page/parts.js';
import { standings } from '../../report/wording.js';
import type { Audit, AuditedJourney, Column } from '../audit.js';
import { isAudited, killsPhrase } from './wording.js';

export function journeysSection({ journeys, matrix }: Audit): Section {
  const kills = groupBy(
    matrix.flatMap((column) => column.killedBy.map((id) => ({ id, column }))),
    ({ id }) => id,
  );
  const views = journeys.map((journey) =>
    journeyView(journey, kills.get(journey.id)?.map(({ column }) => column) ?? []),
  );
  const intro = describeRedundant(journeys.filter(({ addsNone }) => addsNone).length);
  return { id: 'journeys', title: 'Journeys', total: journeys.length, intro, body: panel(views) };
}

export function badges(journey: AuditedJourney): Content {
  if (!isAudited(journey)) return badge('suppressed', standings[journey.standing].name.toLowerCase());
  const kinds = new Set(journey.findings.map(({ kind }) => kind));
  return [
    [...kinds].map((kind) => html`${badge('survived', kind)} `),
    !kinds.has('no-kills') && badge(journey.kills > 0 ? 'killed' : 'not-run', killsPhrase(journey)),
  ];
}

function describeRedundant(total: number): string {
  if (total === 0) return 'No journey was found that could go without the loss of a kill.';
  if (total === 1) return '1 journey could go without the loss of a kill.';
  return `${count(total, 'journey')} could each go without the loss of a kill, though not all at once.`;
}

function journeyView(journey: AuditedJourney, kills: readonly Column[]): Html {
  const byOwnership = groupBy(kills, ({ id }) => journey.onlyKills.includes(id));
  return html`<details class="entry" id="${journeyAnchor(journey.id)}" data-item>
    <summary>
      <span class="name">${journeyName(journey)}</span>
      ${journey.addsNone && html`<span class="quiet">adds none</span>`}${badges(journey)}
      <span class="quiet time">${duration(journey.ms)}</span>
    </summary>
    <div class="reasons">
      <p><code>${printable(journey.file)}:${journey.line}</code> <span class="quiet">${standings[journey.standing].meaning}
        ${isAudited(journey) && journey.unchecked.length > 0 && `Not checked in full for: ${journey.unchecked.join(', ')}.`}</span></p>
      ${journey.failure && messageView(journey.failure.message)}
      ${killsView('Only this journey kills', byOwnership.get(true))}
      ${killsView('It also kills', byOwnership.get(false))}
    </div>
  </details>`;
}

function killsView(title: string, kills: readonly Column[] | undefined): Content {
  return kills && html`<div><p class="label">${title}</p>${foldedList(kills.map(mutantLink), 8)}</div>`;
}
