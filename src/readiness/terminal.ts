// What `doctor --readiness` prints.
import { numeral, oneLine } from '../base/text.js';
import { paintFor, type TerminalStyle } from '../report/terminal-mutant.js';
import type { Point } from './point.js';

const statusWidth = 'not measured  '.length;

/** The text has no final line break. */
export function renderReadiness(points: readonly Point[], style: TerminalStyle): string {
  const paint = paintFor(style);
  const colours = { passed: paint.green, failed: paint.red, 'not measured': paint.yellow };
  const beneath = (text: string): string => ' '.repeat(statusWidth) + oneLine(text, 700);
  const lines = points.flatMap(({ status, title, fact, next }) => [
    colours[status](status.padEnd(statusWidth)) + paint.bold(title),
    beneath(fact),
    ...(next ? [paint.cyan(beneath(`Next: ${next}`))] : []),
  ]);
  const having = (wanted: Point['status']): number => points.filter(({ status }) => status === wanted).length;
  const verdict =
    having('passed') === points.length
      ? 'This suite can gate changes'
      : 'This suite is not yet shown to be a sound gate';
  const counts = `${numeral(having('passed'))} of ${points.length} points hold, ${having('failed')} do not, and ${having('not measured')} have no measure`;
  return [...lines, '', paint.bold(`${verdict}: ${counts}.`)].join('\n');
}
