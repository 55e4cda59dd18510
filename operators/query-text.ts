// LEFT JOIN → JOIN, MAX( → MIN(, and SET stock = stock - ? → SET stock = stock + ?
import { cased, inSql, type Match, matchesIn, type Sql } from '../src/syntax/code/sql.js';
import { type Operator, ranked, retext } from '../src/syntax/operator.js';

const REWRITES: readonly (readonly [pattern: RegExp, by: string, description: string])[] = [
  [/\bLEFT\s+(?:OUTER\s+)?JOIN\b/gi, 'JOIN', 'loses the rows with no match'],
  [/(?<=\bON\s+[\w.]+\s*)=/gi, '<>', 'joins the wrong rows'],
  [/\bDISTINCT\s+(?!ON\b|FROM\b)/gi, '', 'keeps duplicate rows'],
  [/\b(?:MAX|SUM|AVG)(?=\()/gi, 'MIN', 'takes the least value'],
  [/\bMIN(?=\()/gi, 'MAX', 'takes the greatest value'],
  [/(?<=[\w)] )\+(?= )/g, '-', '+ becomes -'],
  [/(?<=[\w)] )-(?= )/g, '+', '- becomes +'],
];

export const queryText: Operator = {
  name: 'query-text',
  tier: 'subtle',
  visitor: inSql((sql) => [
    ...REWRITES.flatMap(([pattern, by, description]) =>
      matchesIn(sql, pattern).map(({ range }) => retext(sql.nodePath, range, cased(by, sql), description)),
    ),
    ...laterColumnsOf(sql).map(({ range, text }) =>
      ranked(
        'blunt',
        retext(sql.nodePath, range, `${cased('NULL AS', sql)} ${text.split('.').at(-1)}`, 'loses the column'),
      ),
    ),
  ]),
};

/** The plain columns of a `SELECT` after its first, which is mostly the id. A list with a call or a subquery has none. */
function laterColumnsOf(sql: Sql): Match[] {
  const [list = ''] = /^\s*SELECT\s[\w\s,.]*?\sFROM\b/i.exec(sql.text) ?? [];
  return matchesIn({ ...sql, text: list }, /(?<=,\s*)[a-z][\w.]*(?=\s*,|\s+FROM$)/gi);
}
