// redirect('/orders') → redirect('/')
import * as t from '@babel/types';
import { isFieldOfRoute } from '../src/syntax/code/routes.js';
import { argumentsOf, isMember, methodOf, nameOf, receiverOf } from '../src/syntax/code/syntax.js';
import { type Break, type Call, type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const REDIRECTS = /^(redirect\w*|permanentRedirect|sendRedirect|navigate|navigateTo|goto)$/;

export const redirectTarget: Operator = {
  name: 'redirect-target',
  tier: 'telling',
  visitor: {
    Call(path) {
      if (!redirects(path.node)) return [];
      const target = argumentsOf(path).find(
        ({ node }) => !t.isNumericLiteral(node) && !/^(event|res|req|request|c|ctx)$/.test(nameOf(node)),
      );
      const isUrl = target?.isNewExpression() && nameOf(target.node) === 'URL';
      // Angular's router takes the path as the first of a list.
      const first = target?.isArrayExpression() ? (target.get('elements.0') as NodePath) : undefined;
      return [...misdirect(isUrl ? argumentsOf(target)[0] : target), ...misdirect(first)];
    },
    AssignmentExpression(path) {
      const { left } = path.node;
      const isLocation =
        isMember(left) &&
        (nameOf(left) === 'href' ? nameOf(left.object) === 'location' : t.matchesPattern(left, 'window.location'));
      return isLocation ? misdirect(path.get('right')) : [];
    },
    *ObjectProperty(path) {
      const { value } = path.node;
      if (nameOf(path.node) !== 'path' || !t.isStringLiteral(value) || !isFieldOfRoute(path)) return;
      const moved = value.value.replace(/^\/?(?=\w)/, '$&elsewhere/');
      if (moved !== value.value)
        yield ranked('plain', replace(path.get('value'), t.stringLiteral(moved), 'moves the route'));
    },
    JSXAttribute(path) {
      const isLink =
        /^(to|href)$/.test(nameOf(path.node)) && /^(a|\w*Link|Navigate|Redirect)$/.test(nameOf(path.parent));
      const value = path.get('value') as NodePath;
      if (!isLink || (value.isStringLiteral() && /^\w+:/.test(value.node.value))) return [];
      return misdirect(value.isJSXExpressionContainer() ? value.get('expression') : value);
    },
  },
};

function redirects(call: Call): boolean {
  if (REDIRECTS.test(nameOf(call))) return true;
  return (
    /^(push|replace|assign)$/.test(methodOf(call)) && /^(\$?router|history|location)$/.test(nameOf(receiverOf(call)))
  );
}

function misdirect(target: NodePath | undefined): Break[] {
  if (!target?.isExpression() || target.isUnaryExpression() || target.isObjectExpression()) return [];
  const wrong = t.isStringLiteral(target.node, { value: '/' }) ? '/elsewhere' : '/';
  return [replace(target, t.stringLiteral(wrong), `leads to ${wrong} instead`)];
}
