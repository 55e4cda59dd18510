// Recognises the list by which an Angular or NestJS app is told what to inject, and the entries that it can do without.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { fieldValue, isCall, nameOf } from './syntax.js';

/** The framework asks for these itself, and goes on if there are none. */
const OPTIONAL_TOKEN =
  /^(APP_(GUARD|PIPE|INTERCEPTOR|FILTER|INITIALIZER)|HTTP_INTERCEPTORS|NG_(ASYNC_)?VALIDATORS|LOCALE_ID|DEFAULT_CURRENCY_CODE|(Title|Location|RouteReuse)Strategy)$/;

/** A list of the ways to sign in goes by the same name, so one outside a decorator must show what it is. */
export function isProviderList(field: NodePath): boolean {
  if (!field.isObjectProperty() || nameOf(field.node) !== 'providers') return false;
  const items = t.isArrayExpression(field.node.value) ? field.node.value.elements : [];
  return (
    t.isDecorator(field.parentPath.parentPath?.parent) ||
    items.some((item) => fieldValue(item, 'provide') !== undefined || /^provide[A-Z]/.test(nameOf(item)))
  );
}

/** `{ provide: APP_GUARD, useClass: SignedIn }`, or `provideAppInitializer(…)`. */
export function isOptionalProvider(item: t.Node): boolean {
  return isCall(item)
    ? /^provide\w*(Initializer|Effects)$/.test(nameOf(item))
    : OPTIONAL_TOKEN.test(nameOf(fieldValue(item, 'provide')));
}
