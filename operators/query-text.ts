// LEFT JOIN → JOIN, MAX( → MIN(, and SET stock = stock - ? → SET stock = stock + ?
import { cased, inSql, matchesIn } from '../src/syntax/code/sql.js';
import { type Operator, retext } from '../src/syntax/operator.js';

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
  visitor: inSql((sql) =>
    REWRITES.flatMap(([pattern, by, description]) =>
      matchesIn(sql, pattern).map(({ range }) => retext(sql.nodePath, range, cased(by, sql), description)),
    ),
  ),
};
