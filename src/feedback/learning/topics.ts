// The first argument by which a call says what it is to do, as in `bus.emit('paid')` or `dispatch(pay())`.
import { textOf } from '../../arid/modules.js';
import { calleeOf, children, keyOf, lastName } from '../../arid/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** These pass on whatever they are given, so two of their calls may have nothing in common. */
const dispatchers =
  /^\$?(emit(Async)?|dispatch(Event|Action)?|commit|publish|trigger|fire|broadcast|invoke|execute|postMessage|on|once|addEventListener|(set|get|remove)Item)$/;

export function isDispatcher(callee: NodePath): boolean {
  return dispatchers.test(lastName(callee.node) ?? '');
}

/** The call as a shape that keeps only its topic. A sentence or a local variable is no topic. */
export function topicOf(call: NodePath, callee: NodePath): string | undefined {
  const [first] = children(call, 'arguments');
  const topic = first && (keyIn(first) ?? (isDispatcher(callee) ? messageIn(first) : undefined));
  return topic && `$A(${topic}, $$$)`;
}

/** `'user:typing'`, `Events.Typing` or `TYPING`. */
function keyIn(value: NodePath): string | undefined {
  if (value.isStringLiteral())
    return /^[^\s\P{ASCII}]+$/u.test(value.node.value) ? JSON.stringify(value.node.value) : undefined;
  return /^([A-Z]\w*(\.\w+)+|[A-Z][A-Z\d_]+)$/.test(textOf(value)) ? textOf(value) : undefined;
}

/** `sparkle(…)`, `new Sparkled(…)`, `new CustomEvent('sparkle', …)` or `{ type: 'sparkle', … }`. */
function messageIn(value: NodePath): string | undefined {
  if (value.isObjectExpression()) {
    const [field] = children(value, 'properties');
    const key = field?.isObjectProperty() && keyIn(field.get('value'));
    return key ? `{ ${keyOf(field.node)}: ${key}, $$$ }` : undefined;
  }
  const maker = calleeOf(value);
  if (!maker || !/^[\w.]+$/.test(textOf(maker))) return undefined;
  const [name] = /^(Custom)?Event$/.test(textOf(maker)) ? children(value, 'arguments') : [];
  const taken = name ? `${keyIn(name) ?? '$_'}, $$$` : '$$$';
  return `${value.isNewExpression() ? 'new ' : ''}${textOf(maker)}(${taken})`;
}
