// One mutant as a card: its diff in context, why it has its verdict, and the journeys that passed over it.
import type { Step } from '../../trials/journey.js';
import type { Survived } from '../../trials/verdict.js';
import { type DiffLine, diffOf, signs } from '../diff.js';
import { type Finding, type Journeys, placeOf } from '../findings.js';
import { count, oneLine, printable } from '../text.js';
import { explain, nameOf, replayCommand } from '../wording.js';
import { highlight } from './highlight.js';
import { type Content, type Html, html } from './html.js';
import { badge, foldedList } from './parts.js';

/** `actions` stand at the foot of the card, beside the replay command. */
export function mutantView({ mutant, lines }: Finding, journeys: Journeys, actions?: Content): Html {
  const { verdict } = mutant;
  const { why, advice } = explain(verdict, journeys);
  return html`<article class="card" id="mutant-${mutant.id}" tabindex="-1" data-item>
    <header>
      ${badge(verdict.kind)}
      <h3><a href="#line-${mutant.id}">${placeOf(mutant)}</a></h3>
      <span class="quiet">${oneLine(mutant.description)}</span>
    </header>
    ${diffView(diffOf(lines, mutant, 3))}
    <div class="reasons">
      <p><strong>${why}</strong> ${advice}</p>
      ${verdict.kind === 'survived' && passedView(verdict, journeys)}
    </div>
    <footer>
      <code>${replayCommand(mutant)}</code>
      <button type="button" data-copy="${replayCommand(mutant)}" aria-live="polite">Copy</button>
      ${actions}
    </footer>
  </article>`;
}

export function diffView(diff: readonly DiffLine[]): Html {
  const rows = diff.map(({ kind, number, parts }) => {
    const code = kind === 'gap' ? parts : highlight(parts);
    return html`<div class="row ${kind}"><span class="number">${number}</span><span class="sign">${signs[kind]}</span><code>${code}</code></div>`;
  });
  return html`<div class="code">${rows}</div>`;
}

function passedView({ passed }: Survived, journeys: Journeys): Html {
  const most = 50;
  const items = passed
    .slice(0, most)
    .map(
      ({ journey, step }) =>
        html`<a href="#journey-${journey}">${nameOf(journey, journeys)}</a>${step && stepView(step)}`,
    );
  return html`<div class="passed">
    <h4>${count(passed.length, 'journey')} passed over it${passed.length > most && `; these are the first ${most}`}</h4>
    ${foldedList(items, 3)}
  </div>`;
}

function stepView({ title, place }: Step): Html {
  return html`<span class="quiet">at <code>${oneLine(title, 120)}</code> ${place && `${printable(place.file)}:${place.line}`}</span>`;
}
