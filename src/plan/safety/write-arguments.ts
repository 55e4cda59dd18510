// Tells the arguments and fields that choose the rows of a write from those that are only written.
import * as t from '@babel/types';
import { textOf } from '../../arid/modules.js';
import { argumentsOf, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

export const ID = /^(ids?|\w+(Ids?|_ids?))$/;
const CHOOSES = /^(where|filter|limit|sort|deleteMany|delete|arrayFilters|\$pull)$/;
/** What these hold is only written. */
const HOLDS_VALUES =
  /^(\$set\w*|set|create|connect|\w*(data|dto|values|changes|patch|input|body|payload|updates?|fields))$/i;

const FILTER_THEN_VALUES = /^((update|replace)(One|Many)|find(One|ById)And(Update|Replace))$/;

export function hasWhere(call: NodePath<Call>): boolean {
  return choosingParts(argumentsOf(call), false).some(({ node }) => nameOf(node) === 'where');
}

/** Those whose names say that they choose rows. In `update(filter, values)`, an id among the values chooses nothing. */
export function namedFilters(call: NodePath<Call>): NodePath[] {
  const idsChoose = !hasWhere(call);
  return afterEntity(call).flatMap((part, index) =>
    choosingParts([part], idsChoose && !(takesValues(call) && index > 0 && part.isObjectExpression())),
  );
}

/** With no `where` in sight, the condition comes first, or is among options that are made elsewhere. */
export function unnamedFilters(call: NodePath<Call>): NodePath[] {
  const [first, ...rest] = afterEntity(call);
  if (!first) return [];
  const name = nameOf(call.node);
  if (name === 'upsert' && first.isObjectExpression()) return [...keysOfRow(first, rest), ...rest];
  if (takesValues(call) && rest.length === 0 && first.isObjectExpression())
    return first.get('properties').filter(({ node }) => !HOLDS_VALUES.test(nameOf(node)));
  const isIdThenValues = /^(update|patch)$/.test(name) && nameOf(first.node) === 'id' && rest.length === 1;
  const isValues = (part: NodePath): boolean =>
    part.isObjectExpression() ||
    (part === rest[0] && (FILTER_THEN_VALUES.test(name) || isIdThenValues)) ||
    /^(in|de)crement$/.test(name) ||
    (takesValues(call) && HOLDS_VALUES.test(nameOf(part.node)));
  return [first, ...rest.filter((part) => !isValues(part))];
}

/** A Node-style callback comes last, after the condition. Knex's `where((query) => …)` comes first. */
export function isCallback(input: NodePath): boolean {
  return input.isFunction() && input.key !== 0;
}

function takesValues({ node }: NodePath<Call>): boolean {
  return /update|upsert|replace|patch/i.test(nameOf(node));
}

/** An entity manager is first told the class, as in `manager.update(Hive, filter, values)`. */
export function afterEntity(call: NodePath<Call>): NodePath[] {
  const all = argumentsOf(call);
  const [first] = call.node.arguments;
  return all.length > 1 && t.isIdentifier(first) && /^[A-Z][a-z]/.test(first.name) ? all.slice(1) : all;
}

/** Of the row that an upsert is given, the fields that may be its key: by their names, or since the options name them. */
function keysOfRow(row: NodePath<t.ObjectExpression>, options: readonly NodePath[]): NodePath[] {
  const named = new Set(options.flatMap((option) => textOf(option).split(/\W+/)));
  const mayBeKey = (name: string): boolean => ID.test(name) || /^(key|slug|email|)$/.test(name) || named.has(name);
  return row.get('properties').filter(({ node }) => mayBeKey(nameOf(node)));
}

export function choosingParts(parts: readonly NodePath[], idsChoose: boolean): NodePath[] {
  return parts.flatMap((part) => {
    if (!part.node) return [];
    const name = nameOf(part.node);
    if (CHOOSES.test(name) || (idsChoose && ID.test(name))) return [part];
    if (part.isObjectExpression()) return choosingParts(part.get('properties'), idsChoose);
    if (part.isArrayExpression()) return choosingParts(part.get('elements') as NodePath[], idsChoose);
    if (part.isSpreadElement()) return choosingParts([part.get('argument')], false);
    // `tags: ids ? { deleteMany: {} } : undefined`: the condition says whether anything is deleted.
    if (part.isConditionalExpression() || part.isLogicalExpression()) {
      const [test, ...branches] = ['test', 'left', 'consequent', 'alternate', 'right']
        .map((key) => part.get(key) as NodePath)
        .filter(({ node }) => node);
      const inner = choosingParts(
        branches.filter((branch) => branch.isObjectExpression()),
        false,
      );
      return test && inner.length > 0 ? [test, ...inner] : [];
    }
    const value = part.isObjectProperty() ? part.get('value') : undefined;
    const isNested = value && /^(Object|Array|Conditional|Logical)Expression$/.test(value.type);
    return isNested ? choosingParts([value], idsChoose && !HOLDS_VALUES.test(name)) : [];
  });
}
