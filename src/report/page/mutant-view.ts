// One mutant as a card: its diff in context, why it has its verdict, and the journeys that passed over it.

import { count, oneLine, printable } from '../../base/text.js';
import type { Step } from '../../model/journey.js';
import { placeOf } from '../../model/mutant.js';
import type { JourneysById } from '../../model/report.js';
import type { Survived } from '../../model/verdict.js';
import { type DiffLine, diffOf, signs } from '../diff.js';
import { describeDifference } from '../difference-wording.js';
import { describeExposure } from '../exposure.js';
import { describeHole, type ShownHole } from '../holes.js';
import type { ShownMutant } from '../shown-mutants.js';
import { suggestionView } from '../suggestions.js';
import { explain, nameOf, replayCommand } from '../wording.js';
import { lineAnchor, mutantAnchor } from './address.js';
import { highlight } from './highlight.js';
import { type Content, type Html, html } from './html.js';
import { badge, foldedList, journeyLink, mutantLink } from './parts.js';

/** `actions` stand at the foot of the card, beside the replay command. */
export function mutantView(
  { mutant, lines }: ShownMutant,
  journeys: JourneysById,
  actions: Content,
  hole: ShownHole,
): Html {
  const isFirst = hole[0].mutant === mutant;
  const { verdict } = mutant;
  const { why, advice } = explain(verdict, journeys);
  return html`<article class="${isFirst ? 'card' : 'card same-hole'}" ${hole.length > 1 && html`data-hole="${hole[0].mutant.id}"`} id="${mutantAnchor(mutant.id)}" aria-label="${placeOf(mutant)}" tabindex="-1" data-item>
    <header>
      ${badge(verdict.kind)}
      <h3><a href="#${lineAnchor(mutant.id)}">${placeOf(mutant)}</a></h3>
      <span class="quiet">${oneLine(mutant.description)}</span>
      ${ownLink(mutant)}
    </header>
    ${diffView(diffOf(lines, mutant, isFirst ? 3 : 0))}
    <div class="reasons">
      <p><strong>${why}</strong> ${advice}</p>
      ${mutant.traffic && html`<p>${describeExposure(mutant.traffic)}</p>`}
      ${suggestionView(mutant)}
      ${verdict.kind === 'survived' && otherDifferencesView(verdict)}
      ${verdict.kind === 'survived' && isFirst && passedView(verdict, journeys)}
      ${isFirst && hole.length > 1 && holeView(hole)}
    </div>
    <footer>
      <code>${replayCommand(mutant)}</code>
      <button type="button" data-copy="${replayCommand(mutant)}" aria-live="polite">Copy</button>
      ${actions}
    </footer>
  </article>`;
}

function otherDifferencesView({ otherDifferences = [] }: Survived): Content {
  const items = otherDifferences.map((one) => html`<li>${describeDifference(one, 'the mutant')}</li>`);
  return (
    items.length > 0 &&
    html`<details class="more"><summary>${count(items.length, 'other difference')}</summary><ul>${items}</ul></details>`
  );
}

function holeView(hole: ShownHole): Html {
  const others = hole.slice(1).map(({ mutant }) => mutantLink({ ...mutant, line: mutant.location.start.line }));
  return html`<div class="hole"><p class="label">${describeHole(hole)}</p>${foldedList(others, 3)}</div>`;
}

/** The link to copy, to point somebody to this mutant. */
export function ownLink({ id }: { readonly id: string }): Html {
  return html`<a class="address" href="#${mutantAnchor(id)}" title="The address of this mutant">#${printable(id)}</a>`;
}

export function diffView(diff: readonly DiffLine[]): Html {
  const rows = diff.map(({ kind, number, parts }) => {
    const code = kind === 'gap' ? parts : highlight(parts);
    return html`<div class="row ${kind}"><span class="number">${number}</span><span class="sign">${signs[kind]}</span><code>${code}</code></div>`;
  });
  return html`<div class="code">${rows}</div>`;
}

export function passedView({ passed }: Survived, journeys: JourneysById, most = 50): Html {
  const items = passed
    .slice(0, most)
    .map(({ journey, step }) => html`${journeyLink(journey, nameOf(journey, journeys))}${step && stepView(step)}`);
  return html`<div class="passed">
    <p class="label">${count(passed.length, 'journey')} passed over it${passed.length > most && `; these are the first ${most}`}</p>
    ${foldedList(items, 3)}
  </div>`;
}

function stepView({ title, place }: Step): Html {
  return html`<span class="quiet">at <code>${oneLine(title, 120)}</code> ${place && `${printable(place.file)}:${place.line}`}</span>`;
}
