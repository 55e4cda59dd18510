// The first argument by which a call says what it is to do, as in `bus.emit('paid')` or `dispatch(pay())`.
import { textOf } from '../../arid/modules.js';
import { calleeOf, children, isMember, keyOf, lastName } from '../../arid/syntax.js';
import type { Trait } from '../../marks/trait.js';
import type { NodePath } from '../../syntax/traverse.js';

/** These pass on whatever they are given, so two of their calls may have nothing in common. */
const dispatchers =
  /^\$?(emit(s|Async)?|dispatch(Event|Action)?|commit|publish|trigger|fire|broadcast|invoke|execute|postMessage|on|once|addEventListener|(set|get|remove)Item|setState|setHeader|fetch|axios|request|post|put|patch|query)$/;

/** In `hovered.emit(row)` and `channel.publish({ request })`, it is the receiver that says what happens. */
export function isDispatcher(call: NodePath, callee: NodePath): boolean {
  const [name, [first, second]] = [lastName(callee.node) ?? '', children(call, 'arguments')];
  const isOnChannel = /^(emit|publish)$/.test(name) && isMember(callee) && !second;
  const isGivenTopic = !!first && !!(keyIn(first) ?? typeIn(first) ?? first.isNewExpression());
  return dispatchers.test(name) && (!isOnChannel || isGivenTopic);
}

/** The call as a shape that keeps only its topic. A sentence or a local variable is no topic. */
export function topicOf(call: NodePath, callee: NodePath): string | undefined {
  const [first] = children(call, 'arguments');
  const topic = first && (keyIn(first) ?? typeIn(first) ?? (isDispatcher(call, callee) ? actionIn(first) : undefined));
  return topic && `$A(${topic}, $$$)`;
}

/** It takes all the calls of a dispatcher, whatever their topics. */
export function isWholeDispatcher({ via }: Trait): boolean {
  return !!via?.startsWith('$A(');
}

/** `'user:typing'`, `Events.Typing`, `TYPING`, or an address with values in it. */
function keyIn(value: NodePath): string | undefined {
  if (value.isStringLiteral()) return /^[!-~]+$/.test(value.node.value) ? JSON.stringify(value.node.value) : undefined;
  if (value.isTemplateLiteral()) {
    const pieces = value.node.quasis.map((piece) => piece.value.raw);
    const isAddress = /[/:]/.test(pieces.join('')) && !/\s/.test(pieces.join(''));
    return isAddress ? `\`${pieces.join(`\${$_}`)}\`` : undefined;
  }
  return /^([A-Z]\w*(\.\w+)+|[A-Z][A-Z\d_]+)$/.test(textOf(value)) ? textOf(value) : undefined;
}

/** `{ type: 'sparkle', … }`. */
function typeIn(value: NodePath): string | undefined {
  const [field] = value.isObjectExpression() ? children(value, 'properties') : [];
  const name = (field && keyOf(field.node)) ?? '';
  const key = field?.isObjectProperty() && /^(type|event|name|topic|job)$/.test(name) && keyIn(field.get('value'));
  return key ? `{ ${name}: ${key}, $$$ }` : undefined;
}

/** `sparkle(…)`, `new Sparkled(…)`, `new CustomEvent('sparkle', …)`, or one field alone, as in `{ hovered: true }`. */
function actionIn(value: NodePath): string | undefined {
  const [field, ...others] = children(value, 'properties');
  const key = field && others.length === 0 && keyOf(field.node);
  if (key) return /^\w+$/.test(key) ? `{ ${key}: $_ }` : undefined;
  const maker = calleeOf(value);
  if (!maker || !/^[\w.]+$/.test(textOf(maker))) return undefined;
  const [name] = /^(Custom)?Event$/.test(textOf(maker)) ? children(value, 'arguments') : [];
  const taken = name ? `${keyIn(name) ?? '$_'}, $$$` : '$$$';
  return `${value.isNewExpression() ? 'new ' : ''}${textOf(maker)}(${taken})`;
}
