// The frame of a page: one self-contained file, whose content security policy allows requests only to its own server.
import { createHash } from 'node:crypto';
import { numeral } from '../../base/text.js';
import { type Content, html, trusted } from './html.js';
import { type Section, sectionView } from './parts.js';
import { scriptWith } from './script.js';
import { style } from './style.js';

export interface Page {
  readonly title: string;
  /** What stands above the sections. */
  readonly lead: Content;
  readonly sections: readonly Section[];
  /** A panel that stays in view beside the sections. */
  readonly aside?: Content;
  /** What this page adds to the common style sheet and script. */
  readonly style?: string;
  readonly script?: string;
  /** Whether it comes from a server, which it may then call. */
  readonly isServed?: boolean;
}

export function renderDocument(page: Page): string {
  const { title, lead, sections, aside, isServed } = page;
  const shown = sections.filter(({ total }) => total > 0);
  const links = shown.map(
    ({ id, title, total }) => html`<a href="#${id}">${title} <span class="total">${numeral(total)}</span></a>`,
  );
  const [styles, scripts] = [style + (page.style ?? ''), scriptWith(page.script)];
  const policy = [
    `default-src 'none'; style-src ${hashOf(styles)}; script-src ${hashOf(scripts)}; base-uri 'none'`,
    isServed && `; connect-src 'self'; form-action 'none'`,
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
        <button id="menu" type="button" popovertarget="sections">Sections</button>
        <nav id="sections" aria-label="Sections" popover>${links}</nav>
        <input id="filter" type="search" autocomplete="off" placeholder="Filter" aria-label="Filter by file, code or journey">
        <button id="theme" type="button" aria-label="Switch between light and dark">◐</button>
      </header>
      ${aside}
      <main>
        ${lead}
        <p id="matches" class="intro" role="status"></p>
        ${shown.map(sectionView)}
      </main>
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
