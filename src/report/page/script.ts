// Puts together the script of a page. All of a report can be read without it.
import { followAddresses } from './browser/addresses.js';
import { createFilter } from './browser/filter.js';
import { addShortcuts } from './browser/shortcuts.js';
import { createView } from './browser/view.js';

/**
 * Each function reaches the browser as its own source text, so it must use nothing outside itself but its arguments.
 * `more` is a page's own code, which may use the variable `view`.
 */
export function scriptWith(more = ''): string {
  const statements = [
    // When waylay runs from source, tsx wraps each named function in a call of this.
    'const __name = (named) => named;',
    `const view = (${createView})();`,
    `const filter = (${createFilter})();`,
    `(${addShortcuts})(view);`,
    more,
    `(${followAddresses})(view, filter);`,
  ];
  // A browser turns CRLF into LF before it checks the script against the page's policy.
  return `{\n${statements.join('\n')}\n}`.replaceAll('\r\n', '\n');
}
