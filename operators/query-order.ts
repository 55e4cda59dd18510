// ORDER BY day DESC → ORDER BY day ASC, and { orderBy: { day: 'desc' } } → { orderBy: { day: 'asc' } }
import * as t from '@babel/types';
import { cased, inSql, matchesIn, type Sql } from '../src/syntax/code/sql.js';
import { methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { type Break, type Operator, ranked, replace, retext, unchain } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const ORDERS = /^(orderBy|order|sort|\$sort|addOrderBy)$/;
const OPPOSITE = new Map(Object.entries({ asc: 'desc', desc: 'asc', ASC: 'DESC', DESC: 'ASC' }));

export const queryOrder: Operator = {
  name: 'query-order',
  tier: 'telling',
  visitor: {
    ...inSql(reverseSql),
    *Expression(path) {
      const { node } = path;
      const opposite = t.isStringLiteral(node) && OPPOSITE.get(node.value);
      if (opposite && isInOrder(path)) yield replace(path, t.stringLiteral(opposite), 'reverses the order');
      if (t.isUnaryExpression(node, { operator: '-' }) && path.key === 'value' && isInOrder(path)) {
        yield replace(path, node.argument, 'reverses the order');
      }
    },
    *Call(path) {
      const [column] = path.node.arguments;
      if (nameOf(path.node) === 'desc' && t.isExpression(column) && isInOrder(path))
        yield replace(path, column, 'reverses the order');
      if (/^(orderBy|orderByRaw|addOrderBy)$/.test(methodOf(path.node)))
        yield ranked('subtle', unchain(path, 'drops the order'));
    },
  },
};

function isInOrder(path: NodePath): boolean {
  const holder = path.findParent((outer) => outer.isStatement() || ORDERS.test(nameOf(outer.node)));
  return holder !== null && !holder.isStatement();
}

function* reverseSql(sql: Sql): Iterable<Break> {
  for (const { range, text } of matchesIn(sql, /\b(ASC|DESC)\b/gi)) {
    yield retext(sql.nodePath, range, cased(/^a/i.test(text) ? 'DESC' : 'ASC', sql), 'reverses the order');
  }
  // A column with no direction ascends.
  for (const { range, text } of matchesIn(sql, /(?<=\bORDER\s+BY\s+)[\w.]+(?=\s*(?:$|[,;)]|LIMIT\b|OFFSET\b))/gi)) {
    yield retext(sql.nodePath, [range[1] - 1, range[1]], `${text.at(-1)} ${cased('DESC', sql)}`, 'reverses the order');
  }
}
