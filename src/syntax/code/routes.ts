// Recognises the table of routes that a front end's router is given.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { nameOf } from './syntax.js';

const DESTINATION = /^(components?|Component|element|lazy|load(Component|Children)|redirect(To)?)$/;

/** A field of `{ path: 'orders', component: Orders }`. */
export function isFieldOfRoute({ parent }: NodePath): boolean {
  const names = t.isObjectExpression(parent) ? parent.properties.map(nameOf) : [];
  return names.includes('path') && names.some((name) => DESTINATION.test(name));
}

/** The whole table, or the router's `history`. With none, the app shows no page. */
export function isAllRoutes(part: NodePath): boolean {
  const isRoute = (item: NodePath): boolean => item.isObjectExpression() && item.get('properties').some(isFieldOfRoute);
  if (part.isArrayExpression())
    return nameOf(part.parent) !== 'children' && (part.get('elements') as NodePath[]).some(isRoute);
  const field = part.key === 'value' ? part.parentPath : part;
  return /^(history|routes)$/.test(nameOf(field?.node)) && nameOf(field?.parentPath?.parent) === 'createRouter';
}
