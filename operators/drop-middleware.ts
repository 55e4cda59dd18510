// app.post('/orders', requireUser, create) → app.post('/orders', create)
import * as t from '@babel/types';
import { isRoute } from '../src/syntax/code/http.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { chainOf } from '../src/syntax/code/queries.js';
import { argumentsOf, isText, methodOf, nameOf } from '../src/syntax/code/syntax.js';
import { checksAccess } from '../src/syntax/markup/attributes.js';
import { type Break, type Call, type Operator, remove, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const HOOKS =
  /^(middlewares?|preHandler|preValidation|onRequest|beforeEnter|beforeHandle|can(Activate|ActivateChild|Match|Load|Deactivate))$/;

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
      const name = nameOf(path.node);
      const isGuard = /^(loader|beforeLoad)$/.test(name) && /^(require|ensure)|guard/i.test(nameOf(path.node.value));
      if (!(HOOKS.test(name) || isGuard) || !t.isObjectExpression(path.parent)) return [];
      return dropEach(path.get('value').isArrayExpression() ? path.get('value') : path);
    },
    // <RequireAuth><Admin /></RequireAuth> → <><Admin /></>
    *JSXElement(path, source) {
      const { openingElement, closingElement, children } = path.node;
      const name = nameOf(openingElement);
      const isView = (child: t.Node): boolean => !t.isJSXExpressionContainer(child) || !t.isFunction(child.expression);
      if (!closingElement || !/^[A-Z]/.test(name) || !checksAccess(name) || !children.every(isView)) return;
      const content = source.slice(rangeOf(openingElement)[1], rangeOf(closingElement)[0]);
      const found = retext(path, rangeOf(path.node), `<>${content}</>`, `shows what <${name}> guards to anyone`);
      yield { ...found, about: openingElement };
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
