// Says whether one pattern of a rule matches one node.

import type { Node } from '@babel/types';
import { markupOf } from '../syntax/markup/template.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { isBusinessValue } from './business-values.js';
import { isHandler, runsAtTeardown } from './callbacks.js';
import { fixedTextOf, hasValues, holdsOnlyInline, holdsOnlyText } from './copy.js';
import { textAround } from './declarations.js';
import { hasEffects } from './effects.js';
import { isFixedElement } from './fixed-elements.js';
import { textOf } from './modules.js';
import { compiled, matchesAny, spelling } from './names.js';
import type { Pattern } from './rule.js';
import { functionNameOf, holds, isInTable, ownerNames, settingAt } from './settings.js';
import { kindOf, matchShape, parseShape } from './shapes.js';
import { calleeOf, child, children, isMember, unwrap } from './syntax.js';

const shapes = new WeakMap<Pattern, Node>();

/** Every selector but `guard`, which is matched against the parts of a condition, and those for whole files. */
export function matchesPattern(pattern: Pattern, path: NodePath): boolean {
  const holdsRight = (): boolean => !pattern.holds || holds(pattern.holds, path);
  if (pattern.call)
    return (
      isBoundTo(pattern.call, pattern, isHandler(path) ? path : calleeOf(path)) &&
      holdsRight() &&
      (!pattern.during || runsAtTeardown(path))
    );
  if (pattern.read) return isRead(pattern.read, pattern, path);
  if (pattern.content) return path.isJSXText() && compiled(pattern.content, 'u').test(path.node.value);
  if (pattern.text) {
    const text = fixedTextOf(path, pattern.filled);
    return text !== undefined && compiled(pattern.text, 'u').test(text);
  }
  if (pattern.argument) {
    return (
      path.listKey === 'arguments' &&
      (pattern.argument === 'any' || path.key === pattern.argument - 1) &&
      (pattern.holds ? holdsRight() : !path.isFunction()) &&
      isBoundTo(pattern.of, pattern, calleeOf(path.parentPath as NodePath))
    );
  }
  if (pattern.element)
    return (
      path.isJSXElement() &&
      (!pattern.tag || compiled(pattern.tag).test(textOf(path.get('openingElement')))) &&
      isBoundTo(pattern.element, pattern, path.get('openingElement.name') as NodePath) &&
      (pattern.chosen ? isFixedElement(path, pattern) : isDecoration(path, pattern))
    );
  if (pattern.code) return hasShape(pattern.code, pattern, path) && holdsRight();
  if (pattern.function) return isFunctionNamed(pattern.function, pattern, path);
  if (pattern.type) return declaresType(pattern.type, path);
  return (pattern.property ?? pattern.variable ?? pattern.attribute) !== undefined && isSetting(pattern, path);
}

/** Gives a function that lists those of `all` whose pattern could match a node, so that it is not tried against hundreds. */
export function patternsByNode<Item extends { readonly pattern: Pattern }>(
  all: readonly Item[],
): (path: NodePath) => readonly Item[] {
  const lists = new Map<string, readonly Item[]>();
  return (path) => {
    const isArgument = path.listKey === 'arguments';
    const setting = settingAt(path)?.kind;
    const mayMatch = ({ pattern }: Item): boolean => {
      if (pattern.argument) return isArgument;
      if (pattern.code) return kindOf(shapeOf(pattern.code, pattern)) === kindOf(path.node);
      if (pattern.element || pattern.content) return path.type.startsWith('JSX');
      if (pattern.function) return path.isFunction();
      if (pattern.text) return path.type.endsWith('Literal');
      if (pattern.property || pattern.variable || pattern.attribute) return !!setting && !!pattern[setting];
      return true;
    };
    const key = `${path.type} ${isArgument} ${setting}`;
    const list = lists.get(key) ?? all.filter(mayMatch);
    lists.set(key, list);
    return list;
  };
}

export function isNamed(wanted: readonly string[] | undefined, { except }: Pattern, names: readonly string[]): boolean {
  return matchesAny(wanted, names) && !matchesAny(except, names);
}

function isBoundTo(wanted: readonly string[] | undefined, pattern: Pattern, value: NodePath | undefined): boolean {
  const { names, definition } = originOf(value);
  if (!isNamed(wanted, pattern, names)) return false;
  return !pattern.body || !definition?.isFunction() || compiled(pattern.body).test(textAround(definition));
}

function isFunctionNamed(wanted: readonly string[], pattern: Pattern, path: NodePath): boolean {
  const name = path.isFunction() ? functionNameOf(path) : undefined;
  if (!name || !isNamed(wanted, pattern, [name, spelling(name)])) return false;
  const fitsBody = !pattern.body || compiled(pattern.body).test(textOf(path));
  return fitsBody && (!!pattern.acts || !hasEffects(path.get('body') as NodePath, { assumeWorst: false }));
}

function isDecoration(path: NodePath, pattern: Pattern): boolean {
  const markup = markupOf(path.node);
  const isAllWords = (): boolean => holdsOnlyInline(path) && !hasValues(path);
  if (markup) return markup.kind === 'element' && markup.isStatic && (pattern.holds !== 'text' || isAllWords());
  if (!path.isJSXElement() || path.parentPath.isConditional() || path.parentPath.isLogicalExpression()) return false;
  if (pattern.holds === 'text') return holdsOnlyText(path);
  return !/\son[A-Z]\w*=|>[^<]*\{(?!\/\*)/.test(textOf(path));
}

function isRead(wanted: readonly string[], pattern: Pattern, path: NodePath): boolean {
  if (path.isLogicalExpression() && path.node.operator !== '&&') {
    const isSetting = (side: NodePath): boolean => side.isStringLiteral() || isRead(wanted, pattern, unwrap(side));
    return isSetting(path.get('left')) && isSetting(path.get('right'));
  }
  // An address that is made once from settings, such as `${process.env.API_URL}/v1`.
  if (path.isTemplateLiteral() && !path.getFunctionParent() && settingAt(path.parentPath)) {
    const values = children(path, 'expressions');
    return values.length > 0 && values.every((value) => isRead(wanted, pattern, unwrap(value)));
  }
  const isValue = path.isReferencedIdentifier() || isMember(path) || calleeOf(path) !== undefined;
  if (!isValue || path.key === 'object' || path.key === 'callee') return false;
  // A variable that holds a setting is judged by what it is used for.
  const { names } = originOf(path);
  return isNamed(
    wanted,
    pattern,
    path.type === 'Identifier' ? names.filter((name) => /^(~|\$env)[^.]*$/.test(name)) : names,
  );
}

function shapeOf(code: string, pattern: Pattern): Node {
  const shape = shapes.get(pattern) ?? parseShape(code);
  shapes.set(pattern, shape);
  return shape;
}

/** What the named placeholders of a `code` pattern stand for in its match. */
export function capturesOf(pattern: Pattern, path: NodePath): NodePath[] {
  return pattern.code ? [...(matchShape(shapeOf(pattern.code, pattern), path)?.values() ?? [])] : [];
}

function hasShape(code: string, pattern: Pattern, path: NodePath): boolean {
  const captures = matchShape(shapeOf(code, pattern), path);
  const conditions = Object.entries(pattern.where ?? {});
  return captures !== undefined && conditions.every(([key, wanted]) => isBoundTo(wanted, pattern, captures.get(key)));
}

/** A variable of the type, a `satisfies` of it, or a function whose first parameter has it. */
function declaresType(wanted: readonly string[], path: NodePath): boolean {
  const typed = path.isVariableDeclarator()
    ? path.get('id')
    : path.isFunction()
      ? children(path, 'params')[0]
      : undefined;
  const annotation = typed ? child(typed, 'typeAnnotation') : path.isTSSatisfiesExpression() ? path : undefined;
  const type = annotation && child(annotation, 'typeAnnotation');
  return type !== undefined && matchesAny(wanted, [textOf(type)]);
}

function isSetting(pattern: Pattern, path: NodePath): boolean {
  const setting = settingAt(path);
  if (!setting || !isNamed(pattern[setting.kind], pattern, [setting.name, spelling(setting.name)])) return false;
  if (pattern.within && !isInTable(path)) return false;
  if (pattern.of && !matchesAny(pattern.of, ownerNames(path))) return false;
  if (!pattern.holds) return true;
  if (!setting.value || !holds(pattern.holds, setting.value)) return false;
  return !/^(number|constant)$/.test(pattern.holds) || !isBusinessValue(path, setting.value);
}
