// Makes a user's text fit to show, and puts numbers into words.
import { stripVTControlCharacters } from 'node:util';

/** What a terminal would obey, and what would reorder or break the line. A tab is harmless. */
const unprintable = /[^\P{Cc}\t]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** For code and paths, where every character counts: each control character is spelt out. */
export function printable(text: string): string {
  return text.replace(unprintable, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For titles and reasons: one short line, without the colours that a runner may have put in. */
export function oneLine(text: string, max = 200): string {
  return clip(printable(stripVTControlCharacters(text).replace(/\s+/g, ' ').trim()), max);
}

/** For failure messages, whose layout matters. */
export function messageLines(text: string, maxLines = 20): string[] {
  const lines = stripVTControlCharacters(text).trimEnd().split(/\r?\n/);
  return capped(lines, maxLines, (line) => clip(printable(line), 500));
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** The first `max` items as text, and then how many were left out. */
export function capped<T>(items: readonly T[], max: number, show: (item: T) => string): string[] {
  const shown = items.slice(0, max).map((item) => show(item));
  return items.length > max ? [...shown, `… and ${numeral(items.length - max)} more`] : shown;
}

export function numeral(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(value: number, noun: string): string {
  return `${numeral(value)} ${noun}${value === 1 ? '' : 's'}`;
}

/** Rounding never claims that all, or none, were killed. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/** A share of traffic, to a tenth of a percent. Rounding never claims all of it, or none. */
export function share(part: number): string {
  if (part > 0 && part < 0.001) return '<0.1%';
  return `${Math.min(Math.round(part * 1000), part < 1 ? 999 : 1000) / 10}%`;
}

export function duration(ms: number): string {
  if (ms < 1) return '<1ms';
  if (ms < 99.5) return `${Math.round(ms)}ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** Ascending line numbers as `3-5, 9`. */
export function lineRanges(lines: readonly number[], maxRanges = 8): string {
  const ranges: [first: number, last: number][] = [];
  for (const line of lines) {
    const open = ranges.at(-1);
    if (open && line <= open[1] + 1) open[1] = line;
    else ranges.push([line, line]);
  }
  const shown = ranges.slice(0, maxRanges).map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
  return [...shown, ...(ranges.length > maxRanges ? ['…'] : [])].join(', ');
}

export const lineBreak = /\r\n|[\n\r\u2028\u2029]/;

/** A file's lines, split where JavaScript splits them so that their numbers agree with a mutant's location. */
export function linesOf(source: string): string[] {
  const lines = source.split(lineBreak);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Each run of characters that could be a name in code, in order and with repeats. */
export function namesInText(text: string): string[] {
  return text.match(/[\p{ID_Continue}$]+/gu) ?? [];
}
