// /^\d+$/ → /^\d+/
import * as t from '@babel/types';
import { rangeOf } from '../src/syntax/code/lines.js';
import { type Operator, onlyForEdit, ranked, replace, retext } from '../src/syntax/operator.js';

/** In an escape or a class, a bar or a bracket is only a character. */
const NO_CHOICE = /\\.|\[(\\.|[^\]\\])*\]/g;
/** One with no group in it, and its bar. */
const ALTERNATIVE = /(?<=^|\(|\(\?:)[^|()?][^|()]*\||\|[^|()]+(?=[|)]|$)/g;

export const regex: Operator = {
  name: 'regex',
  tier: 'plain',
  visitor: {
    *RegExpLiteral(path) {
      const { pattern, flags } = path.node;
      const becomes = (text: string, description: string) => replace(path, t.regExpLiteral(text, flags), description);
      // Next to `.*` an anchor does nothing.
      if (/[^\\*]\$$/.test(pattern)) yield becomes(pattern.slice(0, -1), 'drops the $ anchor');
      if (/^\^(?!\.[*+])./.test(pattern)) yield becomes(pattern.slice(1), 'drops the ^ anchor');
      yield ranked('blunt', becomes('(?!)', 'never matches'));
      const start = rangeOf(path.node)[0] + 1;
      for (const { 0: text, index } of pattern
        .replace(NO_CHOICE, (part) => '#'.repeat(part.length))
        .matchAll(ALTERNATIVE)) {
        const range = [start + index, start + index + text.length] as const;
        yield onlyForEdit(retext(path, range, '', `drops ${pattern.slice(index, index + text.length)}`));
      }
    },
  },
};
