// <td>{{ total }}</td> → <td>{{ '' }}</td>
import * as t from '@babel/types';
import { isSwitch } from '../src/syntax/code/jsx.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { isBoolean, isJsx, isNullish, negated, undefinedValue } from '../src/syntax/code/syntax.js';
import { emptied, isPlural, kindOf } from '../src/syntax/code/values.js';
import { isLink } from '../src/syntax/markup/attributes.js';
import { type Binding, bindingOf } from '../src/syntax/markup/template.js';
import { untyped } from '../src/syntax/markup/untyped.js';
import { type Break, type Operator, ranked, replace, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Plurals that mostly name a flag, a count or an object. */
const NOT_A_LIST =
  /^(show|hide|is|has|can|allow|enable|with|max|min|total|num)[A-Z]|^(as|is|rows|cols|\w*([pP]rops|[pP]arams|[sS]ettings))$/;

export const emptyBinding: Operator = {
  name: 'empty-binding',
  tier: 'plain',
  visitor: {
    *Binding(path) {
      const { node } = path;
      const binding = bindingOf(node);
      if (!binding || isNullish(node) || isJsx(node)) return;
      if (t.isLiteral(node) && !t.isTemplateLiteral(node) && binding.attribute !== 'ngSwitchCase') return;
      if (binding.writesItems) yield replace(path, noneOf(node), 'renders no items');
      else if (binding.role === 'list') yield* emptiedTo(t.arrayExpression(), path, binding, 'renders no items');
      if (binding.role === 'text') yield* emptiedTo(t.stringLiteral(''), path, binding, 'renders nothing here');
      if (binding.role === 'value') yield* brokenValue(path, binding);
    },
  },
};

function noneOf(list: t.Expression): t.Expression {
  return t.callExpression(t.memberExpression(list, t.identifier('slice')), [t.numericLiteral(0), t.numericLiteral(0)]);
}

function* brokenValue(path: NodePath<t.Expression>, binding: Binding): Iterable<Break> {
  const { attribute: name = 'the value' } = binding;
  const { node } = path;
  if (isSwitch(name)) {
    yield ranked('telling', replace(path, negated(node), `flips ${name}`));
  } else if (isLink(name)) {
    yield ranked('telling', replace(path, t.stringLiteral('/'), 'leads to / instead'));
  } else if (name === 'await') {
    yield retext(path, rangeOf(node), 'new Promise(() => {})', 'waits for ever');
  } else if (name === 'queryParams' && t.isObjectExpression(node)) {
    yield replace(path, t.objectExpression([]), 'empties queryParams');
  } else if (kindOf(node) && name !== 'ngSwitchCase') {
    yield* emptied(path, name);
  } else if (!isBoolean(node) && !t.isObjectExpression(node)) {
    // In Svelte 4, `undefined` brings a prop's default only the first time, so a switch could not do the same.
    const found = [...emptiedTo(binding.isProp ? t.nullLiteral() : undefinedValue(), path, binding, `loses ${name}`)];
    // A plain name that is handed down is often an object, without which the component only crashes.
    yield* t.isIdentifier(node) ? found.map((one) => ranked('blunt', one)) : found;
    if (isPlural(name) && !NOT_A_LIST.test(name))
      yield* emptiedTo(t.arrayExpression(), path, binding, `empties ${name}`);
  }
}

function* emptiedTo(
  value: t.Expression,
  path: NodePath<t.Expression>,
  binding: Binding,
  what: string,
): Iterable<Break> {
  yield replace(path, value, what);
  const unchecked = untyped(binding, value, path.node);
  if (unchecked) yield ranked('blunt', replace(path, unchecked, `${what}, unseen by the type checker`));
}
