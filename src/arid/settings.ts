// Recognises code that gives a value to a name: a property, a variable or a JSX attribute.

import { memoise } from '../base/memo.js';
import { isPayload } from '../syntax/code/http.js';
import { nameOf } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { raisesBusyFlag } from './busy-flags.js';
import { isText, isWording, isWords } from './copy.js';
import { importOf } from './declarations.js';
import { isDiagnostic } from './errors.js';
import { textOf } from './modules.js';
import type { Pattern } from './rule.js';
import { allChildren, calleeOf, child, children, isMember, keyOf, lastName, unwrap } from './syntax.js';

export interface Setting {
  readonly kind: 'property' | 'variable' | 'attribute';
  readonly name: string;
  readonly value: NodePath | undefined;
}

const conversions = /^(Number|parseInt|parseFloat|Math\.\w+|ms#)$/;
const NOW =
  /^((new Date|dayjs|moment|[\w.]*(\bnow|serverTimestamp))(\(\))?(\.to\w+\(\))?|sql`(now\(\)|current_timestamp)`)$/i;

export const settingAt: (path: NodePath) => Setting | undefined = memoise(readSetting);

function readSetting(path: NodePath): Setting | undefined {
  const value = child(path, 'value') ?? child(path, 'init') ?? child(path, 'right');
  if (path.isJSXAttribute()) return { kind: 'attribute', name: nameOf(path.node) || textOf(path.get('name')), value };
  if (path.isProperty()) {
    const name = path.parentPath.isObjectPattern() ? undefined : keyOf(path.node);
    return name ? { kind: 'property', name, value } : undefined;
  }
  const assigns = path.isAssignmentExpression() || path.isAssignmentPattern();
  const target = path.isVariableDeclarator() ? path.get('id') : assigns ? child(path, 'left') : undefined;
  const name = target && lastName(target.node);
  return name && value ? { kind: isMember(target) ? 'property' : 'variable', name, value } : undefined;
}

/** Its own name, or that of the variable or field that holds it or, as with `computed`, its result. */
export function functionNameOf(definition: NodePath): string | undefined {
  const { node, parent, parentPath } = definition;
  if (definition.isMethod()) return keyOf(node);
  if (definition.isFunctionDeclaration()) return definition.node.id?.name;
  const isWrapped = definition.listKey === 'arguments' && /^(computed|useMemo|useCallback|by)$/.test(nameOf(parent));
  const holder = isWrapped ? parentPath?.parentPath : parentPath;
  return holder ? settingAt(holder)?.name : undefined;
}

/**
 * The names of the object that is assigned to, the element that has the attribute, or the call that takes the options.
 * An object that is the default export is `~default`.
 */
export function ownerNames(setting: NodePath): readonly string[] {
  if (setting.isJSXAttribute()) return originOf(child(setting.parentPath, 'name')).names;
  const target = child(setting, 'left');
  if (target) return originOf(child(target, 'object')).names;
  if (setting.parentPath?.parentPath?.isExportDefaultDeclaration()) return ['~default'];
  const taker = setting.findParent((up) => !up.isObjectExpression() && !up.isObjectProperty());
  return originOf(taker ? calleeOf(taker) : undefined).names;
}

/** A field of a list or a map that is spelt out for a variable, a class or an export. A route is known by its name. */
export function isInTable(setting: NodePath): boolean {
  if (!setting.isObjectProperty()) return false;
  const keys = children(setting.parentPath, 'properties').map(({ node }) => keyOf(node) ?? '');
  if (keys.length < 2 || keys.some((key) => /^(component|redirect|params|query|email|password)$/.test(key)))
    return false;
  const around = setting.parentPath.parentPath;
  const holder = setting.findParent((up) => !/^(Object(Expression|Property)|ArrayExpression|TS\w+)$/.test(up.type));
  const isRow = !!around?.isArrayExpression() || !!around?.isObjectProperty();
  const isMap = !!holder?.isNewExpression() && nameOf(holder.node) === 'Map';
  return isRow && (isMap || /^(VariableDeclarator|ClassProperty|ExportDefaultDeclaration)$/.test(holder?.type ?? ''));
}

/** A component by its name, an element with no handler, or a choice of them. */
function isComponent(expression: NodePath): boolean {
  const value = unwrap(expression);
  if (value.isConditionalExpression())
    return isComponent(value.get('consequent')) && isComponent(value.get('alternate'));
  if (value.isJSXElement()) return !/\son[A-Z]\w*=/.test(textOf(value));
  const [component] = /^(markRaw|shallowRef|h)$/.test(nameOf(calleeOf(value)?.node))
    ? children(value, 'arguments')
    : [];
  if (component) return isComponent(component) && !/\bon[A-Z]/.test(textOf(value));
  return /^([A-Z]|(fa|mdi)[A-Z])[\w.]*$/.test(textOf(value));
}

/** An imported image, or a component from a package or a folder of icons. */
function isPicture(value: NodePath): boolean {
  const binding = value.isIdentifier() ? value.scope.getBinding(value.node.name) : undefined;
  const from = (binding && importOf(binding.path)?.specifier) ?? '';
  return /\.(svg|png|jpe?g|webp|gif)($|\?)/.test(from) || (/icons\b|lucide/.test(from) && isComponent(value));
}

/** It stands as a statement, also after `await`, `void` or `&&`. */
function isUnused({ parentPath: outer, key }: NodePath): boolean {
  const handsOn =
    outer?.isAwaitExpression() ||
    outer?.isUnaryExpression({ operator: 'void' }) ||
    (outer?.isLogicalExpression() && key === 'right');
  return handsOn ? isUnused(outer as NodePath) : !!outer?.isExpressionStatement();
}

/** A `constant` is a number that the program does not work out from its data. A `number` may be. */
export function holds(kind: NonNullable<Pattern['holds']>, expression: NodePath, depth = 0): boolean {
  const value = unwrap(expression);
  if (kind === 'text' || kind === 'message') return !value.isObjectExpression() && isText(value, kind === 'message');
  if (kind === 'wording') return isWording(value);
  if (kind === 'words') return isWords(value);
  if (kind === 'diagnostic') return isDiagnostic(expression);
  if (kind === 'component') return isComponent(value);
  if (kind === 'picture') return isPicture(value);
  if (kind === 'busy') return raisesBusyFlag(value);
  if (kind === 'object') return value.isObjectExpression() && !isPayload(value);
  if (kind === 'function' || kind === 'equality')
    return value.isFunction()
      ? kind === 'function' || value.node.params.length === 2
      : /equal|compar|shallow|same/i.test(lastName(value.node) ?? '');
  if (kind === 'unused') return isUnused(expression);
  if (kind === 'now') return NOW.test(textOf(value));
  const all = (parts: readonly NodePath[]) => parts.every((part) => holds(kind, part, depth));
  if (value.isNumericLiteral()) return true;
  if (kind === 'literal' && !value.isConditionalExpression())
    return value.isStringLiteral() || value.isIdentifier({ name: 'undefined' });
  if (value.isStringLiteral()) return /^\d+(\.\d+)? ?[a-z]*$/.test(value.node.value);
  if (value.isBinaryExpression()) return /^[-+*/%]|<</.test(value.node.operator) && all(allChildren(value));
  if (value.isLogicalExpression() || (value.isUnaryExpression() && /^[-+]$/.test(value.node.operator)))
    return all(allChildren(value));
  if (value.isArrayExpression()) return value.node.elements.length > 0 && all(children(value, 'elements'));
  if (value.isConditionalExpression()) return all([value.get('consequent'), value.get('alternate')]);
  const callee = calleeOf(value);
  if (callee) return originOf(callee).names.some((name) => conversions.test(name)) && all(children(value, 'arguments'));
  if (!value.isIdentifier() && !isMember(value)) return false;
  const { definition } = originOf(value);
  if (definition && depth < 8) return holds(kind, definition, depth + 1);
  return kind === 'number'
    ? !value.isIdentifier({ name: 'undefined' })
    : /^[A-Z][A-Z\d_]+$/.test(lastName(value.node) ?? '');
}
