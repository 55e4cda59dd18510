// Writes the app's text into code so that it stays text.
import * as t from '@babel/types';
import { printable } from '../../base/text.js';

/** In the file's own quotes, unless only the other kind spares an escape, as formatters have it. */
export function quoted(text: string, ownQuote: string): string {
  const other = ownQuote === '"' ? "'" : '"';
  const quote = text.includes(ownQuote) && !text.includes(other) ? other : ownQuote;
  const inner = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`);
  return quote + printable(inner) + quote;
}

/** The source of a regular expression that matches just this text. */
export function escaped(text: string): string {
  return printable(text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
}

/** Such as `.items[0]['unit price']`. With `optional`, no missing key makes it throw. */
export function accessOf(keys: readonly string[], quote: string, optional = false): string {
  const links = keys.map((key, index) => {
    const mark = optional && index > 0 ? '?.' : '';
    if (t.isValidIdentifier(key, false)) return `${mark || '.'}${key}`;
    return `${mark}[${/^(?:0|[1-9]\d{0,8})$/.test(key) ? key : quoted(key, quote)}]`;
  });
  return links.join('');
}

/** Code that a member can be read from. */
export function operand(code: string): string {
  return code.startsWith('await ') ? `(${code})` : code;
}
