// stock >= ? → stock > ?, { gte: day } → { gt: day }, and eq(a, b) → ne(a, b)
import * as t from '@babel/types';
import { isFilterCall, isInFilter } from '../src/syntax/code/queries.js';
import { inSql, matchesIn } from '../src/syntax/code/sql.js';
import { argumentsOf, methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { type Break, type Operator, replace, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const PAIRS = {
  '<': '<=',
  '>': '>=',
  '=': '<>',
  gt: 'gte',
  lt: 'lte',
  $gt: '$gte',
  $lt: '$lte',
  $eq: '$ne',
  $in: '$nin',
  eq: 'ne',
  in: 'notIn',
  some: 'none',
  isNull: 'isNotNull',
  inArray: 'notInArray',
  where: 'whereNot',
  whereIn: 'whereNotIn',
  whereNull: 'whereNotNull',
};
const OTHER = new Map(
  Object.entries(PAIRS).flatMap(([a, b]): [string, string][] => [
    [a, b],
    [b, a],
  ]),
);

export const queryComparison: Operator = {
  name: 'query-comparison',
  tier: 'subtle',
  visitor: {
    ...inSql((sql) =>
      matchesIn(sql, /(?<=[\s\w)])[<>]=?(?=[\s\w?$:(])/g).map(({ range, text }) =>
        retext(sql.nodePath, range, OTHER.get(text) ?? text, `${text} becomes ${OTHER.get(text)}`),
      ),
    ),
    ObjectProperty: (path) =>
      !path.node.shorthand && !path.node.computed && isInFilter(path) ? invert(path.get('key')) : [],
    *Call(path) {
      const name = nameOf(path.node);
      if (isFilterCall(path)) {
        const [column, sign, value] = argumentsOf(path);
        if (value && sign?.isStringLiteral()) yield* invert(sign);
        // Only Knex has `whereNot`, and only there does `where` take a name and a value.
        else if (
          /^where./.test(methodOf(path.node)) ||
          (name === 'where' && column?.isStringLiteral() && sign && /^\w[\w.]*$/.test(column.node.value))
        ) {
          yield* invert(path.get('callee.property') as NodePath);
        }
      } else if (!methodOf(path.node) && isInFilter(path) && path.scope.hasBinding(OTHER.get(name) ?? '')) {
        yield* invert(path.get('callee') as NodePath);
      }
    },
  },
};

function invert(word: NodePath): Break[] {
  const name = nameOf(word.node);
  const other = OTHER.get(name);
  if (!other) return [];
  return [
    replace(word, word.isIdentifier() ? t.identifier(other) : t.stringLiteral(other), `${name} becomes ${other}`),
  ];
}
