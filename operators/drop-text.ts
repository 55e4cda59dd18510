// The third line of a long message → nothing
import { rangeOf } from '../src/syntax/code/lines.js';
import { sqlIn } from '../src/syntax/code/sql.js';
import { type Break, type Operator, type Range, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** A whole line of words, with no sign of code or markup. The text's first line has the breaks of the whole. */
const PROSE = /(?<=\n[ \t]*)[^\s<>{};=\\][^\r\n<>{};=\\]*/g;
const WORDS = /\p{L}+,? \p{L}+/u;
/** A piece of SQL is not always known for one, and may choose the rows of a write. */
const SQL_WORD = /^(and|or|not|where|having|on|using|from|join|set|limit|select|update|delete)\b/i;

export const dropText: Operator = {
  name: 'drop-text',
  tier: 'blunt',
  visitor: {
    TemplateLiteral(path, source) {
      if (path.key === 'quasi' || sqlIn(path, source)) return [];
      return path.node.quasis.flatMap((quasi) => [...dropLines(path, rangeOf(quasi), source)]);
    },
    JSXText(path, source) {
      const [start, end] = rangeOf(path.node);
      return dropLines(path, [start + Math.max(source.slice(start, end).search(/\S/), 0), end], source);
    },
  },
};

function* dropLines(nodePath: NodePath, [start, end]: Range, source: string): Iterable<Break> {
  const whole = source.slice(start, end);
  for (const { 0: padded, index } of whole.matchAll(PROSE)) {
    const line = padded.trimEnd();
    const endsThere = /^[\r\n]?$/.test(whole.charAt(index + padded.length));
    if (endsThere && WORDS.test(line) && !SQL_WORD.test(line))
      yield retext(nodePath, [start + index, start + index + line.length], '', 'drops a line of the text');
  }
}
