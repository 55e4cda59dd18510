// Says whether one pattern of a rule matches one node.
import type { Node } from '@babel/types';
import type { NodePath } from '../plan/traverse.js';
import { originOf } from './bindings.js';
import { isHandler } from './callbacks.js';
import { textAround } from './declarations.js';
import { textOf } from './modules.js';
import { matchesAny, spelling } from './names.js';
import type { Pattern } from './rule.js';
import { holds, ownerNames, settingAt } from './settings.js';
import { matchShape, parseShape } from './shapes.js';
import { calleeOf, child, children } from './syntax.js';

const shapes = new WeakMap<Pattern, Node>();

/** Every selector but `guard`, which is matched against the parts of a condition, and those for whole files. */
export function matchesPattern(pattern: Pattern, path: NodePath): boolean {
  if (pattern.call) return isBoundTo(pattern.call, pattern, isHandler(path) ? path : calleeOf(path));
  if (pattern.argument) {
    return (
      path.listKey === 'arguments' &&
      path.key === pattern.argument - 1 &&
      !path.isFunction() &&
      isBoundTo(pattern.of, pattern, calleeOf(path.parentPath as NodePath))
    );
  }
  if (pattern.element)
    return isOrnament(path) && isBoundTo(pattern.element, pattern, path.get('openingElement.name') as NodePath);
  if (pattern.code) return hasShape(pattern.code, pattern, path);
  if (pattern.type) return declaresType(pattern.type, path);
  return (pattern.property ?? pattern.variable ?? pattern.attribute) !== undefined && isSetting(pattern, path);
}

export function isNamed(wanted: readonly string[] | undefined, { except }: Pattern, names: readonly string[]): boolean {
  return matchesAny(wanted, names) && !matchesAny(except, names);
}

function isBoundTo(wanted: readonly string[] | undefined, pattern: Pattern, value: NodePath | undefined): boolean {
  const { names, definition } = originOf(value);
  if (!isNamed(wanted, pattern, names)) return false;
  return !pattern.body || !definition?.isFunction() || new RegExp(pattern.body).test(textAround(definition));
}

function isOrnament(path: NodePath): boolean {
  if (!path.isJSXElement() || path.parentPath.isConditional() || path.parentPath.isLogicalExpression()) return false;
  return !/\son[A-Z]\w*=|>[^<]*\{(?!\/\*)/.test(textOf(path));
}

function hasShape(code: string, pattern: Pattern, path: NodePath): boolean {
  const shape = shapes.get(pattern) ?? parseShape(code);
  shapes.set(pattern, shape);
  const captures = matchShape(shape, path);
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
  if (pattern.of && !matchesAny(pattern.of, ownerNames(path))) return false;
  return !pattern.holds || (setting.value !== undefined && holds(pattern.holds, setting.value));
}
