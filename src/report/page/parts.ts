// The small views that every section of the page is built from.
import type { Verdict } from '../../trials/verdict.js';
import { messageLines, numeral } from '../text.js';
import { verdictNames } from '../wording.js';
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

export function badge(kind: Verdict['kind'], name: string = verdictNames[kind]): Html {
  return html`<span class="badge ${kind}">${name}</span>`;
}

/** Shares of a whole. The same numbers always stand beside it in words, so screen readers pass over it. */
export function bar(counts: Partial<Record<Verdict['kind'], number>>): Html {
  const parts = Object.entries(counts).filter(([kind, total]) => total > 0 && kind !== 'suppressed');
  // Widths in SVG are attributes, which the page's policy allows where it forbids inline styles.
  const whole = parts.reduce((sum, [, total]) => sum + total, 0);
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
