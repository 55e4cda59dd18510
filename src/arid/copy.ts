// Recognises copy: words that are there for a person to read, and that decide nothing.
import * as t from '@babel/types';
import { sqlIn } from '../syntax/code/sql.js';
import { nameOf, nodesIn } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { moduleOf, textOf } from './modules.js';
import { allChildren, calleeOf, child, children, heldBy, lastName, unwrap } from './syntax.js';

const INLINE = /^(span|b|i|em|strong|small|code|br|sup|sub)$/;
const TRANSLATES =
  /^(\$?tc?|t[A-Z]\w*|\$?__?|(\w+T|t)ranslate|transloco|instant|i18n|msg|gettext|formatMessage|rich|\$localize)$/;

/** The words of a string, unless the program compares them or sends them to a database. See `isText` for `filled`. */
export function fixedTextOf(path: NodePath, filled = false): string | undefined {
  const { node, parent, key } = path;
  if (!t.isStringLiteral(node) && !t.isTemplateLiteral(node)) return undefined;
  const isCompared = t.isBinaryExpression(parent)
    ? parent.operator !== '+'
    : key === 'test' || key === 'key' || key === 'quasi';
  const isSearchedFor =
    t.isCallExpression(parent) &&
    /^(includes|(starts|ends)With|indexOf|replace\w*|split|has)$/.test(lastName(parent.callee) ?? '');
  if (isCompared || isSearchedFor || sqlIn(path, moduleOf(path).source)) return undefined;
  if (t.isStringLiteral(node)) return node.value;
  return filled || node.expressions.length === 0 ? textOf(path).slice(1, -1) : undefined;
}

/** Text as it is written or translated. With `filled`, it may have values in it. */
export function isText(expression: NodePath, filled: boolean): boolean {
  const path = unwrap(expression);
  if (path.isStringLiteral() || path.isJSXText()) return true;
  if (path.isTemplateLiteral()) return filled || children(path, 'expressions').every((part) => isText(part, false));
  if (isMessage(path)) return true;
  // A key from a table of words, as `T.CART.EMPTY` is. In an error, the same would be a code.
  if (path.isMemberExpression()) return !filled && (/^T(\.[A-Z][A-Z\d_]*)+$/.test(textOf(path)) || isTranslated(path));
  if (path.isBinaryExpression({ operator: '+' })) {
    return filled
      ? allChildren(path).some((part) => isText(part, true))
      : allChildren(path).every((part) => isText(part, false));
  }
  // The options of a translation, as in `t('more', { defaultValue: 'More' })` and `formatMessage({ id: 'more' })`.
  if (
    path.isObjectExpression() &&
    path.listKey === 'arguments' &&
    (path.key !== 0 || nameOf(path.parent) === 'formatMessage')
  ) {
    return children(path, 'properties').every((option) =>
      children(option, 'value').some((value) => isText(value, false)),
    );
  }
  const callee = calleeOf(path);
  if (!callee) return false;
  const taken = [...children(path, 'arguments'), ...children(path, 'quasi')];
  const lines = lastName(callee.node) === 'join' ? child(callee, 'object') : undefined;
  if (lines?.isArrayExpression()) return children(lines, 'elements').every((line) => isText(line, filled));
  if (lastName(callee.node) === 'toString') return children(callee, 'object').some((text) => isText(text, filled));
  if (!isMessage(callee) && !/^\$?LL\./.test(textOf(callee)) && !TRANSLATES.test(lastName(callee.node) ?? ''))
    return false;
  return (filled ? taken.slice(0, 1) : taken).every((part) => isText(part, false));
}

/** Text, or a choice of texts or of the keys of a translation. */
export function isWording(expression: NodePath): boolean {
  const path = unwrap(expression);
  if (path.isConditionalExpression()) return isWording(path.get('consequent')) && isWording(path.get('alternate'));
  const callee = calleeOf(path);
  const [key, ...rest] = callee && TRANSLATES.test(lastName(callee.node) ?? '') ? children(path, 'arguments') : [];
  if (key && isWording(key) && rest.every((option) => isText(option, false))) return true;
  return !path.isObjectExpression() && isText(path, false);
}

/** A name as a person reads it, such as `Due date`, or the dotted key of one, or a translation. Or a list of phrases. */
export function isWords(expression: NodePath): boolean {
  const path = unwrap(expression);
  if (path.isArrayExpression()) {
    const { elements } = path.node;
    return elements.length > 0 && elements.every((item) => t.isStringLiteral(item) && item.value.includes(' '));
  }
  if (!path.isStringLiteral()) return calleeOf(path) !== undefined && isText(path, false);
  return /^\p{Lu}\p{Ll}+([ /&-]+[\p{L}\d().]+)*$|^[a-z-]+(\.[a-z-]{5,})+$/u.test(path.node.value);
}

/** Paraglide's messages are the functions of an imported `m`. A template does not show where its names come from. */
function isMessage(member: NodePath): boolean {
  if (!child(member, 'object')?.isIdentifier({ name: 'm' })) return false;
  const binding = member.scope.getBinding('m');
  return binding ? binding.kind !== 'param' && !binding.path.isVariableDeclarator() : member.key === 'callee';
}

/** The `labels.save` of `t(labels.save)`. */
function isTranslated(key: NodePath): boolean {
  const callee = key.listKey === 'arguments' && key.parentPath ? calleeOf(key.parentPath) : undefined;
  return !!callee && TRANSLATES.test(lastName(callee.node) ?? '') && /^(labels|messages)\.\w+$/.test(textOf(key));
}

/** The element shows fixed words, and does nothing else. */
export function holdsOnlyText(element: NodePath): boolean {
  const isFixed = (part: NodePath): boolean =>
    part.isJSXElement() ? INLINE.test(nameOf(part.node.openingElement)) && holdsOnlyText(part) : isText(part, false);
  return !hasValues(element) && heldBy(element).every(isFixed);
}

/** No field, link or component lies inside the element, as an `<input>` does in a `<label>`. */
export function holdsOnlyInline({ node }: NodePath): boolean {
  return nodesIn(node).every(
    (part) => part === node || !t.isJSXElement(part) || INLINE.test(nameOf(part.openingElement)),
  );
}

/** An attribute gives it something that is neither fixed words nor a style. */
export function hasValues(element: NodePath): boolean {
  return children(element.get('openingElement') as NodePath, 'attributes').some((attribute) => {
    const [name, value] = [child(attribute, 'name'), child(attribute, 'value')];
    const holdsNoData = name?.isJSXIdentifier() && /^(class|className|style|key|t|i18n)$/.test(name.node.name);
    return !holdsNoData && (!name || (value !== undefined && !isText(value, false)));
  });
}
