// Recognises the uses of a value that throw if it is missing or empty.
import * as t from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { chainOf } from '../../syntax/code/queries.js';
import {
  isCall,
  isMember,
  isTested,
  isTypeWrapper,
  nameOf,
  receiverOf,
  unwrapped,
  wordsOfName,
} from '../../syntax/code/syntax.js';
import type { NodePath, Scope } from '../../syntax/traverse.js';

/** These throw on an empty string as well as on a missing argument. */
export const NEEDS_TEXT =
  /^(parse|URL|inject|useContext|createHash|createHmac|create(De)?[cC]ipheriv|querySelector(All)?|closest|createElement|readFile(Sync)?|readdir(Sync)?|selectFrom|insertInto|updateTable|deleteFrom|table|into|collection|prepare|(inner|left|right|full)?[jJ]oin(AndSelect)?|where\w*|(and|or)Where\w*|orderBy|groupBy|select(All)?|onRef|supportedValuesOf|ms|digest)$/;
/** These throw without their first argument. */
const NEEDS_VALUE =
  /^(keys|values|entries|fromEntries|from|all|allSettled|race|concat|assign|map|flatMap|filter|find|some|every|reduce|forEach|resolve|dirname|basename|randomBytes|fetch|post|put|patch|appendChild|observe|object|array|enum|nativeEnum|union)$/;

/** The value is an argument of a call that throws if it is empty or, with `missing`, if it is not there. */
export function takesStrictly(value: NodePath, missing: boolean): boolean {
  const { parent, parentPath, key, listKey } = value;
  if (parentPath && isTypeWrapper(parent)) return takesStrictly(parentPath, missing);
  if (listKey !== 'arguments' || !parentPath) return false;
  const name = nameOf(parent);
  const owner = isCall(parent) ? nameOf(receiverOf(parent)) : '';
  if (name === 'join' && owner === 'path') return missing;
  // `list.join('')` and `schema.parse('')` are ordinary, and so is a query's value.
  if (name === 'join' || (name === 'parse' && owner !== 'JSON' && !missing)) return false;
  const isValue = /^(where|andWhere|orWhere)/.test(name) && key !== 0 && !value.getNextSibling().node;
  const isQueryName = NEEDS_TEXT.test(name) && !isValue && (key === 0 || chainOf(parentPath).length > 1);
  return isQueryName || (missing && key === 0 && NEEDS_VALUE.test(name) && (name !== 'resolve' || owner === 'path'));
}

const OBJECT_NAME = /(^| )(props|event|req|request|res|ctx|context|user|state|store|ref|el|element|dto|payload)$/;
/** These only keep or pass on what they are given. */
const TAKES_ANYTHING = /^(set|emit|dispatch|push|next|resolve|json|send|on[A-Z]|(use)?([sS]tate|[rR]ef)$|signal)/;

/** Whoever takes an object reads into it. */
export function isObjectArgument({ node, parent, listKey, scope }: NodePath): boolean {
  if (listKey !== 'arguments' || TAKES_ANYTHING.test(nameOf(parent))) return false;
  return /^toRefs?$/.test(nameOf(parent)) || isObject(node, scope);
}

/** By its form, its name or its other uses. */
export function isObject(expression: t.Node | undefined, scope: Scope): boolean {
  const value = expression && unwrapped(expression);
  if (t.isNewExpression(value) || (!isCall(value) && OBJECT_NAME.test(wordsOfName(nameOf(value))))) return true;
  const uses = t.isIdentifier(value) ? scope.getBinding(value.name)?.referencePaths : undefined;
  return !!uses?.some(
    (use) => use.key === 'object' && use.parentPath?.key !== 'callee' && nameOf(use.parent) !== 'length',
  );
}

/** The variable is used in a way that throws if it holds `standIn`: for a method or a nested field that it lacks. */
export function isTooEmptyFor({ parent, scope }: NodePath, standIn: unknown): boolean {
  const uses = t.isVariableDeclarator(parent) ? scope.getBinding(nameOf(parent.id))?.referencePaths : undefined;
  return !!uses?.some((use) => {
    if (use.key !== 'object' || !use.parentPath) return use.key === 'callee';
    return !(nameOf(use.parent) in Object(standIn)) && throwsIfMissing(use.parentPath);
  });
}

/** The variable is read into or called before anything asks whether it is there. */
export function isReadInto(from: NodePath, name: string): boolean {
  const uses = from.scope.getBinding(name)?.referencePaths.filter((use) => !use.isExportDeclaration()) ?? [];
  const decisive = uses
    .toSorted((a, b) => rangeOf(a.node)[0] - rangeOf(b.node)[0])
    .find((use) => throwsIfMissing(use) || isChecked(use));
  return decisive !== undefined && throwsIfMissing(decisive);
}

export function isFieldReadInto(from: NodePath, name: string): boolean {
  const uses: NodePath[] = [];
  from
    .findParent((outer) => outer.isClassBody())
    ?.traverse({
      MemberExpression: (use) =>
        void (t.isThisExpression(use.node.object) && nameOf(use.node) === name && uses.push(use)),
    });
  return uses.some(throwsIfMissing) && !uses.some(isChecked);
}

function throwsIfMissing(use: NodePath): boolean {
  const { parent, parentPath, key } = use;
  if (parentPath && (isTypeWrapper(parent) || t.isAwaitExpression(parent))) return throwsIfMissing(parentPath);
  if (isMember(parent) || isCall(parent))
    return key === 'object' || key === 'callee' ? !parent.optional : takesStrictly(use, true);
  const isTakenApart = t.isVariableDeclarator(parent) && t.isPattern(parent.id);
  const isSpread = t.isSpreadElement(parent) && !t.isObjectExpression(parentPath?.parent);
  return (
    isTakenApart ||
    isSpread ||
    t.isForOfStatement(parent) ||
    key === 'callee' ||
    key === 'tag' ||
    t.isJSXOpeningElement(parent)
  );
}

function isChecked(use: NodePath): boolean {
  const { parent, key } = use;
  const isCompared = t.isBinaryExpression(parent) && /^([=!]==?|instanceof)$/.test(parent.operator);
  return (
    isTested(use) ||
    isCompared ||
    (t.isLogicalExpression(parent) && key === 'left') ||
    ('optional' in parent && parent.optional === true)
  );
}
