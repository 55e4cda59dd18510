// app.post('/orders', requireUser, create) → app.post('/orders', create)
import * as t from '@babel/types';
import { isRoute } from '../src/syntax/code/http.js';
import { chainOf } from '../src/syntax/code/queries.js';
import { argumentsOf, isText, methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { type Break, type Call, type Operator, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const HOOKS = /^(middlewares?|preHandler|preValidation|onRequest|beforeEnter|beforeHandle)$/;

export const dropMiddleware: Operator = {
  name: 'drop-middleware',
  tier: 'telling',
  visitor: {
    *Call(path) {
      if (!isRoute(path.node)) return;
      const parts = argumentsOf(path);
      const first = startsWithPath(path) ? 1 : 0;
      const middleware = parts.slice(first, -1).filter((part) => !part.isObjectExpression());
      yield* middleware.flatMap(dropEach);
      if (methodOf(path.node) === 'use' && parts.length === 1 && path.parentPath.isExpressionStatement()) {
        yield remove(path.parentPath, 'drops the middleware');
      }
    },
    ObjectProperty(path) {
      if (!HOOKS.test(nameOf(path.node)) || !t.isObjectExpression(path.parent)) return [];
      return dropEach(path.get('value').isArrayExpression() ? path.get('value') : path);
    },
  },
};

/** `use` needs no path, and `router.route('/path').get(a, b)` has named it earlier. */
function startsWithPath(call: NodePath<Call>): boolean {
  if (isText(call.node.arguments[0])) return true;
  return methodOf(call.node) !== 'use' && !chainOf(call).some(({ node }) => methodOf(node) === 'route');
}

function dropEach(path: NodePath): Break[] {
  const items = path.isArrayExpression() ? (path.get('elements') as NodePath[]) : [path];
  return items.filter(({ node }) => node).map((item) => remove(item, 'drops the middleware'));
}
