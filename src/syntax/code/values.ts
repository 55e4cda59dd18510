// The emptier values that can stand in for an expression.
import * as t from '@babel/types';
import { type Break, type Primitive, ranked, replace } from '../operator.js';
import type { NodePath, Scope } from '../traverse.js';
import {
  isBoolean,
  isCall,
  isJsx,
  isMember,
  isNullish,
  isText,
  methodOf,
  nameOf,
  negated,
  undefinedValue,
  unwrapped,
  wordsOfName,
} from './syntax.js';

const RESULTS: Readonly<Record<Primitive, RegExp>> = {
  string:
    /^(String|toString|toFixed|toISOString|toLocale\w*String|to(Lower|Upper)Case|trim|join|replace(All)?|pad(Start|End)|stringify|encodeURI(Component)?)$/,
  number: /^(Number|parseInt|parseFloat|round|floor|ceil|abs|length|getTime)$/,
  boolean: /^(Boolean|includes|startsWith|endsWith|some|every|test|matches|(is|has|can|should)([A-Z]\w*)?)$/,
  array: /^(map|flatMap|filter|split|toSorted|findMany|querySelectorAll)$/,
};
/** What names say less surely. `findById` gives no id. */
const NAMES: Readonly<Record<Primitive, RegExp>> = {
  string: /(?<!\b(by|from|for|with) .*)\b(id|uuid|name|slug|email|title|text|key|token|description|password)$/,
  number: /(?<!\b(by|from|for|with) .*)\b(count|amount|quantity|balance|score|index)$/,
  boolean: /^(is|has|can|should) |\b(enabled|disabled|allowed|loading|visible)$/,
  array: /\b(ids|items|rows|results|entries)$/,
};
const PRIMITIVES = Object.keys(RESULTS) as Primitive[];

/** The kind of value that an expression has by its form or its name, as far as one can tell without types. */
export function kindOf(expression: t.Node): Primitive | undefined {
  const node = unwrapped(expression);
  if (isText(node)) return 'string';
  if (isBoolean(node)) return 'boolean';
  if (t.isArrayExpression(node)) return 'array';
  if (t.isNumericLiteral(node) || (t.isBinaryExpression(node) && node.operator !== '+')) return 'number';
  const name = nameOf(node);
  if (isCall(node)) return PRIMITIVES.find((kind) => RESULTS[kind].test(name));
  if (/^(is|has|can|should)[A-Z]/.test(name)) return 'boolean';
  return name === 'length' && !t.isIdentifier(node) ? 'number' : undefined;
}

/**
 * A value of the same type goes on through the app and gives a wrong result, where `undefined` would only crash it or be
 * stopped by the compiler. So `undefined` comes last.
 */
export function* emptied(path: NodePath<t.Expression>, subject: string): Iterable<Break> {
  const { node } = path;
  if (!holdsValue(unwrapped(node))) return;
  const standIns: Readonly<Record<Primitive, Break>> = {
    string: replace(path, t.stringLiteral(''), `empties ${subject}`),
    number: replace(path, t.numericLiteral(0), `zeroes ${subject}`),
    boolean: replace(path, negated(node), `negates ${subject}`),
    array: replace(path, t.arrayExpression(), `empties ${subject}, a list`),
  };
  const known = kindOf(node);
  if (known) {
    yield standIns[known];
    return;
  }
  const suggested = suggestedKindOf(path) ?? guessedKindOf(path);
  for (const is of PRIMITIVES) yield { ...standIns[is], typeCondition: { typeOf: node, is, likely: is === suggested } };
  // What a module builds as it loads, such as a router, is needed at once: the app would not start.
  if (isBuiltAtLoad(path)) return;
  yield ranked('blunt', replace(path, isJsx(node) ? t.nullLiteral() : undefinedValue(), `loses ${subject}`));
}

/** The kind that a value has, or that its name or the name of its holder suggests. */
export function suggestedKindOf(path: NodePath): Primitive | undefined {
  if (t.isNewExpression(path.node)) return undefined;
  const names = [unwrapped(path.node), holderOf(path)].map((named) => wordsOfName(nameOf(named)));
  return kindOf(path.node) ?? PRIMITIVES.find((kind) => names.some((name) => NAMES[kind].test(name)));
}

/** Code that is handed a value of an unknown kind mostly goes on with `''` or `[]`, where `undefined` makes it throw. */
function guessedKindOf({ node, parent, listKey }: NodePath): Primitive | undefined {
  const isHandedOn = listKey === 'arguments' || t.isObjectProperty(parent);
  if (!isHandedOn || !(t.isIdentifier(node) || isMember(node))) return undefined;
  if (listKey === 'arguments' && /^(plus|minus|times|mul|div)$/.test(nameOf(parent))) return 'number';
  return isPlural(nameOf(node)) ? 'array' : 'string';
}

export function isPlural(name: string): boolean {
  return /[^su]s$/.test(name);
}

/** It is the name of a function that the file declares. */
export function namesFunction(node: t.Node, scope: Scope): boolean {
  const declared = t.isIdentifier(node) ? scope.getBinding(node.name)?.path.node : undefined;
  const value = t.isVariableDeclarator(declared) ? declared.init : declared;
  const type = t.isIdentifier(declared) && t.isTSTypeAnnotation(declared.typeAnnotation) && declared.typeAnnotation;
  if (type && t.isTSFunctionType(type.typeAnnotation)) return !declared.optional;
  return t.isFunction(value) || (isCall(value) && nameOf(value) === 'useCallback');
}

/** The variable or field that is given the value. */
function holderOf({ parent }: NodePath): t.Node | undefined {
  return t.isVariableDeclarator(parent) ? parent.id : t.isProperty(parent) ? parent : undefined;
}

export function isBuiltAtLoad(path: NodePath): boolean {
  const node = unwrapped(path.node);
  return (
    (isCall(node) || t.isNewExpression(node)) &&
    !path.getFunctionParent() &&
    !path.findParent((outer) => outer.isClassBody())
  );
}

/** Literals and functions have operators of their own, and what is empty already cannot be emptied. */
function holdsValue(node: t.Node): boolean {
  if (t.isTemplateLiteral(node)) return node.expressions.length > 0;
  if (t.isArrayExpression(node)) return node.elements.length > 0;
  if (t.isLiteral(node) || t.isFunction(node) || t.isClass(node) || t.isObjectExpression(node)) return false;
  if (t.isUnaryExpression(node) && t.isLiteral(node.argument)) return false;
  return !isNullish(node) && !loadsModule(node);
}

export function loadsModule(node: t.Node): boolean {
  if (t.isMemberExpression(node)) return loadsModule(node.object);
  if (!isCall(node)) return t.isImportExpression(node);
  return t.isImport(node.callee) || (nameOf(node) === 'require' && !methodOf(node)) || loadsModule(node.callee);
}

export function oneMore(path: NodePath<t.Expression>, description: string): Break {
  const { node } = path;
  const more = t.isNumericLiteral(node)
    ? t.numericLiteral(node.value + 1)
    : t.binaryExpression('+', node, t.numericLiteral(1));
  return replace(path, more, description);
}
