// Small questions about JSX.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { nameOf } from './syntax.js';

export function isHandler(attribute: t.JSXAttribute): boolean {
  return /^on[A-Z]/.test(nameOf(attribute));
}

export function isSwitch(attribute: string): boolean {
  return /^(is)?(disabled|checked|required|readOnly|hidden|open|selected|multiple|defaultChecked)$/i.test(attribute);
}

/** For the tests or for React. No user sees it. */
export function isBookkeeping(attribute: string): boolean {
  return isTestId(attribute) || /^(key|suppressHydrationWarning)$/.test(attribute);
}

export function isTestId(attribute: string): boolean {
  return /^(data-(test|testid|test-id|cy|qa)|testID)$/.test(attribute);
}

/** The expression between an attribute's braces. */
export function expressionOf({ value }: t.JSXAttribute): t.Expression | undefined {
  return t.isJSXExpressionContainer(value) && t.isExpression(value.expression) ? value.expression : undefined;
}

/** An element such as `<div className="row">`, which does nothing but lay out the elements inside it. */
export function isLayout({ openingElement, children }: t.JSXElement): boolean {
  const isStyle = (attribute: t.Node): boolean => /^(class|className|style|key)$/.test(nameOf(attribute));
  const holdsText = children.some((child) => t.isJSXText(child) && child.value.trim() !== '');
  return (
    /^(div|span|section|main|header|footer|aside|article|br|hr)$/.test(nameOf(openingElement)) &&
    openingElement.attributes.every(isStyle) &&
    !holdsText
  );
}

/** The last argument of `useMemo` or `useEffect`, which mostly decides how often the same work is done. */
export function isDependencyList({ node, parent, listKey, key }: NodePath): boolean {
  return t.isArrayExpression(node) && listKey === 'arguments' && key !== 0 && /^use[A-Z]/.test(nameOf(parent));
}
