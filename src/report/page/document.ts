// The frame of a page: one file that needs no network, and whose policy lets it use none but its own server.
import { createHash } from 'node:crypto';
import { numeral } from '../text.js';
import { type Content, html, trusted } from './html.js';
import { type Section, sectionView } from './parts.js';
import { script } from './script.js';
import { style } from './style.js';

/** What a server adds to the page that it serves. */
export interface Served {
  readonly style: string;
  readonly script: string;
  /** Stands beside the sections. */
  readonly aside: Content;
}

export interface Page {
  readonly title: string;
  /** What stands above the sections. */
  readonly lead: Content;
  readonly sections: readonly Section[];
  readonly served?: Served;
}

export function renderDocument({ title, lead, sections, served }: Page): string {
  const shown = sections.filter(({ total }) => total > 0);
  const links = shown.map(
    ({ id, title, total }) => html`<a href="#${id}">${title} <span class="total">${numeral(total)}</span></a>`,
  );
  const [styles, scripts] = [style + (served?.style ?? ''), script + (served?.script ?? '')];
  const policy = [
    `default-src 'none'; style-src ${hashOf(styles)}; script-src ${hashOf(scripts)}; base-uri 'none'`,
    served && `; connect-src 'self'; form-action 'none'`,
  ];
  return html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${policy}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${title}</title>
      <style>${trusted(styles)}</style>
    </head>
    <body>
      <header class="top">
        <a class="brand" href="#top">waylay</a>
        <nav aria-label="Sections">${links}</nav>
        <input id="filter" type="search" placeholder="Filter" aria-label="Filter by file, code or journey">
        <button id="theme" type="button" aria-label="Switch between light and dark">◐</button>
      </header>
      <main>
        ${lead}
        <p id="matches" class="intro" role="status"></p>
        ${shown.map(sectionView)}
      </main>
      ${served?.aside}
      <footer class="keys quiet">
        <span><kbd>j</kbd> <kbd>k</kbd> next, previous</span>
        <span><kbd>Enter</kbd> open</span>
        <span><kbd>c</kbd> copy the replay command</span>
        <span><kbd>/</kbd> filter</span>
        <span><kbd>t</kbd> light or dark</span>
      </footer>
      <script>${trusted(scripts)}</script>
    </body>
    </html>
  `.toString();
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
