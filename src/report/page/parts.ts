// The small views that every section of the page is built from.

import { sumBy } from '../../base/collections.js';
import { messageLines, numeral, oneLine, printable } from '../../base/text.js';
import type { Place } from '../../model/journey.js';
import type { Verdict } from '../../model/verdict.js';
import { verdictNames } from '../wording.js';
import { journeyAnchor, mutantAnchor } from './address.js';
import { type Content, type Html, html } from './html.js';

export interface Section {
  /** Its anchor. */
  readonly id: string;
  readonly title: string;
  /** A section with nothing in it is left out. */
  readonly total: number;
  readonly intro?: string;
  readonly body: Content;
}

export function sectionView({ id, title, total, intro, body }: Section): Html {
  return html`<section id="${id}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title} <span class="total">${numeral(total)}</span></h2>
    ${intro && html`<p class="intro">${intro}</p>`}
    ${body}
  </section>`;
}

export function panel(entries: Content): Html {
  return html`<div class="panel">${entries}</div>`;
}

/** A row of a panel, in two columns. `total` is how many things it stands for, which the filter counts. */
export function entry(left: Content, right: Content, { id, total = 1 }: { id?: string; total?: number } = {}): Html {
  return html`<div class="entry group" ${id && html`id="${id}"`} tabindex="-1" data-item data-count="${total}"><div>${left}</div><div>${right}</div></div>`;
}

export function journeyLink(id: string, name: string): Html {
  return html`<a href="#${journeyAnchor(id)}">${name}</a>`;
}

export function mutantLink({ id, file, line, description }: Place & { id: string; description: string }): Html {
  return html`<a href="#${mutantAnchor(id)}"><code>${printable(file)}:${line}</code></a> <span class="quiet">${oneLine(description)}</span>`;
}

export function badge(kind: Verdict['kind'], name: string = verdictNames[kind]): Html {
  return html`<span class="badge ${kind}">${name}</span>`;
}

/** A stacked bar of verdicts. It is hidden from screen readers, since the same numbers always stand beside it. */
export function bar(counts: Partial<Record<Verdict['kind'], number>>): Html {
  const parts = Object.entries(counts).filter(([kind, total]) => total > 0 && kind !== 'suppressed');
  // Widths in SVG are attributes, which the page's policy allows where it forbids inline styles.
  const whole = sumBy(parts, ([, total]) => total);
  let x = 0;
  const rectangles = parts.map(([kind, total]) => {
    x += total;
    return html`<rect class="${kind}" x="${x - total}" width="${total}" height="1"/>`;
  });
  return html`<svg class="bar" viewBox="0 0 ${whole || 1} 1" preserveAspectRatio="none" aria-hidden="true">${rectangles}</svg>`;
}

export function messageView(message: string): Html {
  return html`<pre class="message">${messageLines(message, 40).join('\n')}</pre>`;
}

/** The first few items, and the rest behind a disclosure. */
export function foldedList(items: readonly Content[], open: number): Html {
  const list = (some: readonly Content[]) => html`<ul>${some.map((item) => html`<li>${item}</li>`)}</ul>`;
  const rest = items.slice(open);
  return html`${list(items.slice(0, open))}${
    rest.length > 0 &&
    html`<details class="more"><summary>${numeral(rest.length)} more</summary>${list(rest)}</details>`
  }`;
}
