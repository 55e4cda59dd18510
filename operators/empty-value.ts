// const total = sum(items) → const total = 0
import * as t from '@babel/types';
import { isDependencyList } from '../src/syntax/code/jsx.js';
import { isCall, isTested, isText, methodOf, nameOf, undefinedValue, unwrapped } from '../src/syntax/code/syntax.js';
import { emptied, isBuiltAtLoad, kindOf, loadsModule } from '../src/syntax/code/values.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const emptyValue: Operator = {
  name: 'empty-value',
  tier: 'plain',
  visitor: {
    *Expression(path) {
      const { node, parent } = path;
      if (t.isVariableDeclarator(parent) && t.isPattern(parent.id)) {
        const empty = t.isArrayPattern(parent.id) ? t.arrayExpression() : t.objectExpression([]);
        if (!loadsModule(unwrapped(node)) && !isBuiltAtLoad(path))
          yield ranked('blunt', replace(path, empty, 'loses the values'));
      } else if (
        t.isObjectExpression(node) &&
        ((node.properties.length > 1 && isKept(path)) || (node.properties.length > 0 && isUpdate(path)))
      ) {
        yield ranked('blunt', replace(path, t.objectExpression([]), 'empties the object'));
      } else if (isKept(path)) {
        yield* emptied(path, 'the value');
        if (isFilledSet(node))
          yield ranked('blunt', replace(path, t.newExpression(node.callee, []), 'empties the collection'));
        // Code that reads a result's fields goes on without them.
        if (!isBuiltAtLoad(path) && isRecord(path))
          yield ranked('blunt', replace(path, t.objectExpression([]), 'empties the result'));
      } else if (isPassedOn(path)) {
        for (const found of emptied(path, 'the value')) yield ranked('blunt', found);
      } else if (isConditionalCall(path)) {
        yield ranked('blunt', replace(path, undefinedValue(), 'skips the call'));
      }
    },
  },
};

/** The `data` of Prisma's `update`, which may be empty but not missing. */
function isUpdate({ parent, parentPath }: NodePath): boolean {
  const isData = t.isObjectProperty(parent) && nameOf(parent) === 'data';
  return isData && /^update(Many)?$/.test(methodOf(parentPath?.parentPath?.parent));
}

/** `new Set(ids)` or `new Map(pairs)`. */
function isFilledSet(node: t.Node): node is t.NewExpression {
  return t.isNewExpression(node) && /^(Set|Map)$/.test(nameOf(node)) && node.arguments.length > 0;
}

function isRecord({ node, parent, scope }: NodePath): boolean {
  const uses = t.isVariableDeclarator(parent) ? scope.getBinding(nameOf(parent.id))?.referencePaths : undefined;
  const isRead = (use: NodePath): boolean => use.key === 'object' || t.isReturnStatement(use.parent);
  return isCall(unwrapped(node)) && !kindOf(node) && !loadsModule(unwrapped(node)) && !!uses?.some(isRead);
}

/** The `save(order)` of `ready && save(order)`. */
function isConditionalCall(path: NodePath): boolean {
  const isLast = path.key === 'right' && t.isLogicalExpression(path.parent, { operator: '&&' });
  return isLast && isCall(unwrapped(path.node)) && !isTested(path);
}

/** A variable, a field or a part of a text. */
function isKept({ parent, key, listKey }: NodePath): boolean {
  if (t.isVariableDeclarator(parent)) return key === 'init';
  if (t.isClassProperty(parent) || t.isClassPrivateProperty(parent)) return key === 'value';
  return listKey === 'expressions' && t.isTemplateLiteral(parent);
}

/** Places where other operators usually do better, but which can have a line to themselves. */
function isPassedOn(path: NodePath): boolean {
  const { parent, key, listKey } = path;
  if (listKey === 'arguments') return !isDependencyList(path) && !loadsModule(parent);
  if (t.isObjectProperty(parent)) return key === 'value' && path.parentPath?.parentPath?.isObjectExpression() === true;
  if (t.isBinaryExpression(parent)) return isText(parent) && !t.isBinaryExpression(path.node);
  if (t.isLogicalExpression(parent)) return key === 'right' && parent.operator !== '&&';
  return (
    key === 'consequent' ||
    key === 'alternate' ||
    (key === 'right' && (t.isAssignmentExpression(parent) || t.isForOfStatement(parent)))
  );
}
