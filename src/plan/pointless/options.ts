// Recognises the options and flags that a call or a component is given, and mostly does as well without.
import * as t from '@babel/types';
import { isPayload } from '../../syntax/code/http.js';
import { nameOf } from '../../syntax/code/syntax.js';
import { bindingOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';

/** A flag, a `signal` or a cookie's `secure` among the options that follow a call's real arguments: `watch(a, f, { deep: true })`. */
export function isSetting(field: NodePath | null): boolean {
  if (!field?.isObjectProperty()) return false;
  const { listKey, key, parent } = field.parentPath;
  const isFlag = listKey === 'arguments' && key !== 0 && t.isBooleanLiteral(field.node.value);
  return (
    (isFlag && !isPayload(field.parentPath) && !/cookie/i.test(nameOf(parent))) ||
    /^(signal|secure)$/.test(nameOf(field.node))
  );
}

/** A field that a call is given, and that is neither sent nor stored. It often spells out the default. */
export function isOption(field: NodePath): boolean {
  const whole = field.find(({ parent }) => !t.isObjectExpression(parent) && !t.isObjectProperty(parent));
  return whole?.listKey === 'arguments' && !isPayload(whole);
}

/** The `true` of `reload(true);`. To lose the whole call is surer to show. */
export function isFlagOfStatement({ listKey, parentPath }: NodePath): boolean {
  return listKey === 'arguments' && t.isExpressionStatement(parentPath?.parent);
}

/** The `true` of `<Tag compact={true} />`, which mostly says how the component looks. */
export function isFixedProp({ parent, node }: NodePath): boolean {
  return t.isJSXExpressionContainer(parent) || bindingOf(node)?.role === 'value';
}

/** What is passed on unread is mostly nothing, a field with no `value` takes what is typed, and `loading` lasts a moment. */
export function isMinorProp({ node }: NodePath): boolean {
  if (t.isJSXSpreadAttribute(node)) return /^(rest|props|(rest|other)Props)$/.test(nameOf(node.argument));
  return t.isJSXAttribute(node) && /^(value|loading|is[A-Z]\w*ing)$/.test(nameOf(node));
}
