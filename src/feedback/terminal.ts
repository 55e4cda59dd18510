// What `mark` prints.
import { oneLine, printable } from '../base/text.js';
import type { Mark, Subject } from '../marks/mark.js';
import { pathOf } from '../marks/marks.js';

const consequences = {
  productive: 'No rule will take it.',
  unproductive: 'Its line gets no more mutants. `npx waylay rules learn` turns marks that agree into rules.',
};

export function renderMarking({ mutant, code }: Subject, earlier: Mark | undefined, later: Mark | undefined): string {
  const what = `  ${printable(mutant.file)}  ${oneLine(mutant.description)}\n  ${oneLine(code)}`;
  if (!later) return `${earlier ? 'Withdrew the mark on' : 'There is no mark on'} ${mutant.id}.\n${what}`;
  const change = earlier && earlier.word !== later.word ? `, and no longer ${earlier.word}` : '';
  return `Marked ${mutant.id} ${later.word}${change}.\n${what}\n${consequences[later.word]}\nCommit .waylay/${pathOf(later)}.`;
}
