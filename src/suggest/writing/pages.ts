// Finds the code by which a journey can reach a page, though it may name only a page object.
import * as t from '@babel/types';
import { linksOf } from '../../syntax/code/journeys.js';
import { isOneLine, rangeOf } from '../../syntax/code/lines.js';
import { isCall, isMember, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { Spot } from './journey-file.js';

const ofPage = /^(?:getBy\w+|locator|goto)$/;
const ofLocator =
  /^to(?:Be(?:Visible|Hidden|Enabled|Disabled|Checked|Attached)|ContainText|Have(?:Text|Count|Value|Attribute|Class))$/;
const declaresPage = /\b(?:readonly|public) page\b|^\s*page[:;]|\bthis\.page =/m;
const hidesPage = /\b(?:private|protected) (?:readonly )?page\b/;

/** `subject` is a page's number, or a frame's such as `1.1`. The likeliest code comes first. */
export function pagesAt(spot: Spot, subject: string): string[] {
  const { file, statement, test } = spot;
  const members = nodesIn(test.node.body).filter((node) => isMember(node));
  const isUsedAsPage = (name: string): boolean =>
    /page|popup|tab/i.test(name) && members.some((node) => nameOf(node.object) === name && ofPage.test(nameOf(node)));
  const variables = Object.keys(statement.scope.getAllBindings()).filter(
    (name) => isDeclared(name, spot) && (/^page\d*$/.test(name) || isUsedAsPage(name)),
  );
  if (!/^1\b/.test(subject)) return variables.filter((name) => name !== 'page');
  if (variables.includes('page')) return ['page'];

  const found = [
    ...variables,
    ...members.filter((node) => nameOf(node) === 'page' && canBeRepeated(node, spot)).map((node) => file.textOf(node)),
    ...pageObjects(spot, members).map((name) => `${name}.page`),
    ...locatorsIn(spot).map((locator) => `${file.textOf(locator)}.page()`),
  ];
  return [...new Set(found)].slice(0, 2);
}

function isDeclared(name: string, { statement }: Spot): boolean {
  const binding = statement.scope.getBinding(name);
  return binding !== undefined && rangeOf(binding.identifier)[0] < rangeOf(statement.node)[0];
}

/** The same code would mean the same at this spot. */
function canBeRepeated(node: t.Node, spot: Spot): boolean {
  const given = nodesIn(node).flatMap((inner) =>
    isCall(inner) ? inner.arguments.filter((one) => t.isIdentifier(one)) : [],
  );
  const names = [linksOf(node)[0]?.name ?? '', ...given.map(({ name }) => name)];
  return isOneLine(spot.file.textOf(node)) && names.every((name) => isDeclared(name, spot));
}

/** The first of the journey's own objects, if the helpers' classes have a `page` that TypeScript lets it read. */
function pageObjects(spot: Spot, members: readonly { readonly object: t.Node }[]): string[] {
  const helpers = spot.file.helpers();
  if (!helpers.some((text) => declaresPage.test(text)) || helpers.some((text) => hidesPage.test(text))) return [];
  const isOwn = (name: string): boolean =>
    name !== 'request' && isDeclared(name, spot) && spot.statement.scope.getBinding(name)?.kind !== 'module';
  return members.flatMap(({ object }) => (t.isIdentifier(object) && isOwn(object.name) ? object.name : [])).slice(0, 1);
}

/** Those that the journey has web-first assertions on. */
function locatorsIn(spot: Spot): t.Node[] {
  return spot.file.assertionsIn(spot.test.node).flatMap(({ path: { node } }) => {
    const call = ofLocator.test(nameOf(node)) ? nodesIn(node).find((inner) => nameOf(inner) === 'expect') : undefined;
    const [locator] = isCall(call) ? call.arguments : [];
    return locator && canBeRepeated(locator, spot) ? locator : [];
  });
}
