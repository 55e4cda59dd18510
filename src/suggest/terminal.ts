// What `suggest` prints. `git apply` passes over the text round a patch, so the whole can be piped to it.
import { groupBy } from '../base/collections.js';
import { capped, count, numeral, printable } from '../base/text.js';
import type { JudgedMutant } from '../model/report.js';
import { suggestionWarning } from '../model/suggestion.js';
import { patchLines } from '../report/terminal-detail.js';
import { headingOf, indent, paintFor, paragraphs, type TerminalStyle, title } from '../report/terminal-mutant.js';
import { reasons } from './reasons.js';
import type { Suggestions } from './suggestions.js';

const mostListed = 20;

/** The text has no final line break. */
export function renderSuggestions({ closed, left, patch, written }: Suggestions, style: TerminalStyle): string {
  const paint = paintFor(style);
  const total = closed.length + left.length;
  if (total === 0) return 'The last run has no survivor, so there is nothing to suggest.';
  const listed = (heading: string, own: readonly { readonly mutant: JudgedMutant }[]): string[] => [
    heading,
    ...indent(capped(own, mostListed, ({ mutant }) => `· ${headingOf(mutant, paint)}`)),
  ];
  const byAssertion = groupBy(closed, ({ suggestion: { file, added } }) => JSON.stringify([file, added]));
  const closing = [...byAssertion.values()].flatMap((own) => {
    const { file, diff } = own[0].suggestion;
    return listed(`${printable(file)}: ${printable(diff.at(-1)?.slice(1).trim() ?? '')}`, own);
  });
  const leaving = [...groupBy(left, ({ reason }) => reason)].flatMap(([reason, own]) => listed(reasons[reason], own));
  const files = new Set(closed.map(({ suggestion }) => suggestion.file));
  const outcome = [
    paint.bold(
      `${count(byAssertion.size, 'assertion')} ${byAssertion.size === 1 ? 'closes' : 'close'} ${numeral(closed.length)} of ${count(total, 'survivor')}.`,
    ),
    'Each edited journey has passed repeatedly without its mutants, and failed with each.',
    paint.yellow(suggestionWarning),
    written
      ? `Added to ${count(files.size, 'file')}. Review that with ${paint.cyan('git diff')}.`
      : `Add ${paint.cyan('--write')} to edit the journeys, or run ${paint.cyan('git apply .waylay/out/suggestions.patch')}.`,
  ];
  return paragraphs([
    patch ? patchLines(patch, paint) : [],
    closed.length > 0 ? [paint.green(title('Closed', closed.length, paint)), ...indent(closing)] : [],
    left.length > 0 ? [title('No assertion', left.length, paint), ...indent(leaving)] : [],
    closed.length > 0 ? outcome : [paint.bold(`No assertion was found for ${count(total, 'survivor')}.`)],
  ]);
}
