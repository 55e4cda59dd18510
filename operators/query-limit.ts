// LIMIT 20 → LIMIT 21, and { take: size } → { take: size + 1 }
import * as t from '@babel/types';
import { isQueryOption } from '../src/syntax/code/queries.js';
import { inSql, matchesIn } from '../src/syntax/code/sql.js';
import { argumentsOf, methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { oneMore } from '../src/syntax/code/values.js';
import { type Break, type Operator, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const PAGES = /^(limit|take|offset|skip|\$limit|\$skip)$/;

export const queryLimit: Operator = {
  name: 'query-limit',
  tier: 'telling',
  visitor: {
    ...inSql(function* (sql, source) {
      for (const { range, text } of matchesIn(sql, /(?<=\b(?:LIMIT|OFFSET)\s+)(?:\d+|\?+|[$:@]\w+)/gi)) {
        const isNumber = /^\d+$/.test(text);
        // MySQL takes no sum there, and its `?` cannot be told from SQLite's.
        if (text === '1' || (!isNumber && !/^\$\d/.test(text))) continue;
        yield retext(
          sql.nodePath,
          range,
          isNumber ? String(Number(text) + 1) : `${source.slice(...range)} + 1`,
          'is off by one row',
        );
      }
    }),
    Call: (path) =>
      PAGES.test(methodOf(path.node)) && path.node.arguments.length === 1 ? widen(argumentsOf(path)[0]) : [],
    ObjectProperty: (path) => (PAGES.test(nameOf(path.node)) && isQueryOption(path) ? widen(path.get('value')) : []),
  },
};

/** Who asks for one row reads only the first, however many come. */
function widen(count: NodePath | undefined): Break[] {
  if (
    !count?.isExpression() ||
    t.isNumericLiteral(count.node, { value: 1 }) ||
    t.isFunction(count.node) ||
    t.isStringLiteral(count.node)
  )
    return [];
  return [oneMore(count, 'is off by one row')];
}
