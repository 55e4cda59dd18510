// Recognises reference data: a long table of languages, countries or letters.
import * as t from '@babel/types';
import { nameOf, unwrapped } from '../syntax/code/syntax.js';

/** More than a list that an app picks for itself, such as the countries that it ships to in Europe. */
const MIN_CODES = 40;
/** `sv`, `NOK`, `zh-Hant` or one letter. A price, a route or the name of a right is none. */
const CODE = /^[\p{L}\p{M}]{1,3}([-_][A-Z][A-Za-z]{1,3})?$/u;

export function isTableOfCodes(node: t.Node): boolean {
  const isCollection = t.isNewExpression(node) && /^(Set|Map)$/.test(nameOf(node));
  return (countCodes(isCollection ? node.arguments[0] : node) ?? 0) >= MIN_CODES;
}

/** Keys must be codes too, but are not counted. Undefined if the value holds anything else. */
function countCodes(node: t.Node | null | undefined): number | undefined {
  const value = node && unwrapped(node);
  if (t.isStringLiteral(value)) return CODE.test(value.value) ? 1 : undefined;
  if (t.isObjectProperty(value)) return CODE.test(nameOf(value)) ? countCodes(value.value) : undefined;
  if (!t.isArrayExpression(value) && !t.isObjectExpression(value)) return undefined;
  let total = 0;
  for (const part of t.isArrayExpression(value) ? value.elements : value.properties) {
    const count = countCodes(part);
    if (count === undefined) return undefined;
    total += count;
  }
  return total;
}
