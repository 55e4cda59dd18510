// WHERE owner = ? → WHERE (owner = ? OR 1 = 1), and .where({ owner }) → nothing
import * as t from '@babel/types';
import { isFilterCall, isInFilter } from '../src/syntax/code/queries.js';
import { cased, conditionsIn, inSql } from '../src/syntax/code/sql.js';
import { argumentsOf, methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, remove, retext, unchain } from '../src/syntax/operator.js';

export const queryCondition: Operator = {
  name: 'query-condition',
  tier: 'telling',
  visitor: {
    ...inSql(function* (sql, source) {
      for (const { range, text } of conditionsIn(sql)) {
        if (/^(1\s*=\s*1|true)$/i.test(text)) continue;
        const [condition, before] = [source.slice(...range), sql.text.slice(0, range[0] - sql.offset)];
        const [joiner, neutral] = /\bOR\s*$/i.test(before) ? ['AND', '1 = 0'] : ['OR', '1 = 1'];
        // A parameter has to stay, or the driver would refuse the values that it is given.
        const dropped = /[?$:@]/.test(text) ? `(${condition} ${cased(joiner, sql)} ${neutral})` : neutral;
        yield retext(sql.nodePath, range, dropped, 'drops the condition');
        yield ranked(
          'subtle',
          retext(sql.nodePath, range, `${cased('NOT', sql)} (${condition})`, 'inverts the condition'),
        );
      }
    }),
    *Call(path) {
      const name = nameOf(path.node);
      if (isFilterCall(path)) {
        const isAlone =
          path.parentPath.isExpressionStatement() && t.isIdentifier((path.node.callee as t.MemberExpression).object);
        const found = isAlone ? remove(path.parentPath, 'drops the condition') : unchain(path, 'drops the condition');
        yield path.node.arguments.some(isCompound) ? ranked('subtle', found) : found;
      } else if ((name === 'and' || name === 'or') && !methodOf(path.node) && path.node.arguments.length > 1) {
        for (const operand of argumentsOf(path)) yield remove(operand, 'drops the condition');
      }
    },
    *ObjectExpression(path) {
      const inFilter = isInFilter(path);
      for (const field of path.get('properties')) {
        if (inFilter) yield remove(field, `drops the condition on ${nameOf(field.node) || 'these fields'}`);
        else if (field.isObjectProperty() && nameOf(field.node) === 'where') {
          const found = remove(field, 'drops the condition');
          yield t.isObjectExpression(field.node.value) || isCompound(field.node.value)
            ? ranked('subtle', found)
            : found;
        }
      }
    },
  },
};

/** Dropping one of its parts tells more than dropping it all. */
function isCompound(node: t.Node): boolean {
  return t.isObjectExpression(node)
    ? node.properties.length > 1
    : t.isCallExpression(node) && /^(and|or)$/.test(nameOf(node));
}
