// Recognises reference data: a long table of languages, countries or letters.
import * as t from '@babel/types';
import { nameOf, unwrapped } from '../syntax/code/syntax.js';

/** More than a list that an app picks for itself, such as the countries that it ships to in Europe. */
const MIN_ROWS = 40;
/** `sv`, `NOK`, `zh-Hant` or one letter. A price, a route or the name of a right is none. */
const CODE = /^[\p{L}\p{M}]{1,3}([-_][A-Z][A-Za-z]{1,3})?$/u;

export function isTableOfCodes(node: t.Node): boolean {
  const isCollection = t.isNewExpression(node) && /^(Set|Map)$/.test(nameOf(node));
  const rows = partsOf((isCollection && node.arguments[0]) || node) ?? [];
  return rows.length >= MIN_ROWS && rows.every(holdsOnlyCodes);
}

function holdsOnlyCodes(node: t.Node | null): boolean {
  if (!node) return false;
  if (t.isStringLiteral(node)) return CODE.test(node.value);
  if (t.isObjectProperty(node)) return !node.computed && CODE.test(nameOf(node)) && holdsOnlyCodes(node.value);
  return partsOf(node)?.every(holdsOnlyCodes) ?? false;
}

function partsOf(node: t.Node): readonly (t.Node | null)[] | undefined {
  const bare = unwrapped(node);
  return t.isArrayExpression(bare) ? bare.elements : t.isObjectExpression(bare) ? bare.properties : undefined;
}
