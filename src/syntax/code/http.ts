// Recognises routes, statuses and payloads in Express, Fastify, Hono, Koa, h3 and the Fetch API.
import * as t from '@babel/types';
import type { Call } from '../operator.js';
import type { NodePath } from '../traverse.js';
import { isCall, isText, isTypeWrapper, methodOf, nameOf, receiverOf } from './syntax.js';

const ROUTE_METHOD = /^(get|post|put|patch|delete|del|all|options|head|use)$/;
const ROUTER = /^(app|server|fastify|api)$|(router|routes?|app)$/i;

/** `app.get('/path', …)`, `router.use(…)` or `router.route('/path').get(…)`. */
export function isRoute(call: Call): boolean {
  if (!ROUTE_METHOD.test(methodOf(call))) return false;
  const receiver = receiverOf(call);
  if (isCall(receiver)) return methodOf(receiver) === 'route' || isRoute(receiver);
  // An HTTP client has the same methods, but is not given functions.
  const hasHandler = isText(call.arguments[0]) && t.isFunction(call.arguments.at(-1));
  return hasHandler || (ROUTER.test(nameOf(receiver)) && (nameOf(receiver) !== 'api' || methodOf(call) === 'use'));
}

const SENDS =
  /^(json|jsonp|send|render|stringify|fetch|post|put|patch|emit|publish|dispatch|create\w*|insert\w*|values|set|update\w*|upsert|save|mutate\w*|Response|data)$/;

/** The object is sent, stored or returned, or is part of one that is. */
export function isPayload(object: NodePath): boolean {
  const { parent, parentPath, key } = object;
  if (!parentPath) return false;
  if (t.isReturnStatement(parent) || key === 'body') return true;
  if (object.listKey === 'arguments') return SENDS.test(nameOf(parent));
  if (t.isVariableDeclarator(parent)) return /(payload|body|data)$/i.test(nameOf(parent.id));
  const isPart = t.isObjectProperty(parent) || t.isObjectExpression(parent) || t.isArrayExpression(parent);
  return (isPart || isTypeWrapper(parent)) && isPayload(parentPath);
}

/** The field follows a spread, or is among the values of an update. */
export function overwrites(field: NodePath): boolean {
  if (field.getAllPrevSiblings().some((earlier) => earlier.isSpreadElement())) return true;
  const taker = field.findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty());
  return isCall(taker?.node) && /^(set|setState|assign|patch|\w*[uU]pdate\w*)$/.test(nameOf(taker.node));
}

/** The `method: 'POST'` of a request that `fetch`, or a function like it, sends. */
export function isWritingMethod({ node, parentPath }: NodePath): boolean {
  if (!t.isObjectProperty(node) || nameOf(node) !== 'method' || !t.isStringLiteral(node.value)) return false;
  return (
    /^(post|put|patch|delete)$/i.test(node.value.value) &&
    /fetch|axios|request|^(api|ky)$/i.test(nameOf(parentPath?.parent))
  );
}

const STATUS =
  /^(status|statusCode|sendStatus|code|writeHead|setResponseStatus|throw|error|abort|redirect|json|text|createError|\w*(Http|HTTP|Api)(Error|Exception))$/;

/** The number is the status of a response that the app sends. */
export function isStatus(path: NodePath<t.NumericLiteral>): boolean {
  if (!Number.isInteger(path.node.value) || path.node.value < 200 || path.node.value > 599) return false;
  const isChoice = (part: NodePath): boolean =>
    t.isLogicalExpression(part.parent) || t.isConditionalExpression(part.parent);
  const holder = path.find((part) => !isChoice(part))?.parent;
  return STATUS.test(nameOf(t.isAssignmentExpression(holder) || t.isAssignmentPattern(holder) ? holder.left : holder));
}
