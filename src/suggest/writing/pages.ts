// Finds the code by which a journey can reach a page, though it may name only a page object.
import * as t from '@babel/types';
import { linksOf } from '../../syntax/code/journeys.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, isMember, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { Spot } from './journey-file.js';

const onLocator =
  /^to(?:Be(?:Visible|Hidden|Enabled|Disabled|Checked|Attached)|ContainText|Have(?:Text|Count|Value|Attribute|Class))$/;
const publicPage = /(?<!(?:private|protected) )\breadonly page\b|\bpublic page\b|^\s*page[:;]|\bthis\.page =/m;
const hiddenPage = /\b(?:private|protected) (?:readonly )?page\b/;

/** `subject` is a page's number, or a frame's such as `1.1`. The likeliest code comes first. */
export function pagesAt(spot: Spot, subject: string): string[] {
  const { file, statement, test } = spot;
  const isReady = (name: string): boolean => {
    const binding = statement.scope.getBinding(name);
    return binding !== undefined && rangeOf(binding.identifier)[0] < rangeOf(statement.node)[0];
  };
  const nodes = nodesIn(test.node.body);
  const named = [...Object.keys(statement.scope.getAllBindings())].filter(isReady);
  const isUsedAsPage = (name: string): boolean =>
    nodes.some(
      (node) => isMember(node) && nameOf(node.object) === name && /^(?:getBy|locator$|goto$)/.test(nameOf(node)),
    );
  const variables = named.filter(
    (name) => /^page\d*$/.test(name) || (/page|popup|tab/i.test(name) && isUsedAsPage(name)),
  );
  if (!/^1\b/.test(subject)) return variables.filter((name) => name !== 'page');
  if (variables.includes('page')) return ['page'];

  const isInScope = (node: t.Node): boolean =>
    isReady(linksOf(node)[0]?.name ?? '') &&
    nodesIn(node).every(
      (inner) => !isCall(inner) || inner.arguments.every((one) => !t.isIdentifier(one) || isReady(one.name)),
    );
  const members = nodes.filter((node) => isMember(node) && nameOf(node) === 'page' && isInScope(node));
  const locators = file.assertionsIn(test.node).flatMap(({ path: { node } }) => {
    const subjectOf = nodesIn(node).find((inner) => isCall(inner) && nameOf(inner) === 'expect') as t.CallExpression;
    const [locator] = onLocator.test(nameOf(node)) && subjectOf ? subjectOf.arguments : [];
    return locator && isInScope(locator) ? file.textOf(locator) : [];
  });
  const helpers = file.helpers();
  const showsPage = helpers.some((text) => publicPage.test(text)) && !helpers.some((text) => hiddenPage.test(text));
  const pageObject = nodes.find(
    (node) => isMember(node) && t.isIdentifier(node.object) && isPageObject(node.object.name),
  );
  function isPageObject(name: string): boolean {
    const binding = statement.scope.getBinding(name);
    return (
      isReady(name) &&
      name !== 'request' &&
      binding?.kind !== 'module' &&
      binding?.scope !== test.scope.getProgramParent()
    );
  }
  const found = [
    ...variables,
    ...members.map((node) => file.textOf(node)),
    ...(showsPage && isMember(pageObject) ? [`${file.textOf(pageObject.object)}.page`] : []),
    ...locators.filter((code) => !/[\r\n]/.test(code)).map((code) => `${code}.page()`),
  ];
  return [...new Set(found)].slice(0, 2);
}
