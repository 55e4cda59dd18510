// Recognises the calls of code that is out of sight, such as a library's, that throw on a missing or empty argument.
import * as t from '@babel/types';
import { chainOf } from '../../syntax/code/queries.js';
import { isCall, isTypeWrapper, nameOf, receiverOf, unwrapped, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath, Scope } from '../../syntax/traverse.js';

/** These throw on an empty string as well as on a missing argument. */
export const NEEDS_TEXT =
  /^(parse|URL|fileURLToPath|create(Read|Write)Stream|inject|useContext|createHash|createHmac|create(De)?[cC]ipheriv|querySelector(All)?|closest|createElement|readFile(Sync)?|readdir(Sync)?|selectFrom|insertInto|updateTable|deleteFrom|table|into|collection|prepare|(inner|left|right|full)?[jJ]oin(AndSelect)?|where\w*|(and|or)Where\w*|orderBy|groupBy|select(All)?|onRef|supportedValuesOf|(DateTime|Number)Format|ms|digest|raw|route|setHeader|partitionBy|createQueryBuilder)$/;
const NEEDS_FILE = /^((read|write)File(Sync)?|create(Read|Write)Stream)$/;
/** These throw without their first argument. */
const NEEDS_VALUE =
  /^(keys|values|entries|fromEntries|from|all|allSettled|race|concat|assign|map|flatMap|filter|find|some|every|reduce|forEach|resolve|dirname|basename|randomBytes|fetch|post|put|patch|appendChild|observe|object|array|enum|nativeEnum|union)$/;

/** The value is an argument of a call that throws if it is empty or, with `missing`, if it is not there. */
export function takesStrictly(value: NodePath, missing: boolean): boolean {
  const { parent, parentPath, key, listKey } = value;
  if (parentPath && isTypeWrapper(parent)) return takesStrictly(parentPath, missing);
  // A part of a column's name, such as `${table}.${column}`.
  if (parentPath?.isTemplateLiteral() && parentPath.node.quasis.every(({ value }) => /^\.?$/.test(value.raw)))
    return takesStrictly(parentPath, false);
  if (listKey !== 'arguments' || !parentPath) return false;
  const name = nameOf(parent);
  const owner = isCall(parent) ? nameOf(receiverOf(parent)) : '';
  if (name === 'createPortal' || (name === 'verify' && /jwt/i.test(owner))) return true;
  // Without its last step, the path of a file is that of a folder.
  if (/^(join|resolve)$/.test(name) && NEEDS_FILE.test(nameOf(parentPath.parent)) && !value.getNextSibling().node)
    return parentPath.key === 0;
  if (name === 'join' && owner === 'path') return missing;
  if (/^headers$/i.test(owner) && /^(get|set|has|append)$/.test(name)) return key === 0;
  // `list.join('')` and `schema.parse('')` are ordinary, and so is a query's value.
  if (name === 'join' || (name === 'parse' && owner !== 'JSON' && !missing)) return false;
  const isValue = /^(where|andWhere|orWhere)/.test(name) && key !== 0 && !value.getNextSibling().node;
  const isQueryName =
    NEEDS_TEXT.test(name) && !isValue && (key === 0 || /^URL$|[jJ]oin$/.test(name) || chainOf(parentPath).length > 1);
  return isQueryName || (missing && key === 0 && NEEDS_VALUE.test(name) && (name !== 'resolve' || owner === 'path'));
}

const OBJECT_NAME =
  /(^| )(props|event|req|request|res|ctx|context|user|state|store|ref|el|element|dto|payload|form|command|qb|query builder)$/;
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
  const binding = t.isIdentifier(value) ? scope.getBinding(value.name) : undefined;
  const made =
    t.isVariableDeclarator(binding?.path.node) && t.isIdentifier(binding.path.node.id) && binding.path.node.init;
  if (made && t.isObjectExpression(made)) return true;
  return !!binding?.referencePaths.some(readsField);
}

/** A text or a list has methods and a length too. */
export function readsField({ key, parent, parentPath }: NodePath): boolean {
  return key === 'object' && parentPath?.key !== 'callee' && nameOf(parent) !== 'length';
}
