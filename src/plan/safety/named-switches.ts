// Finds the safety switches that are known by their own words, even where what they guard is in another file.
import * as t from '@babel/types';
import { isJsx, isMember, isTypeWrapper, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { choiceAt } from './choices.js';
import { isAssertion } from './guards.js';
import { isEnvironmentName, isSwitchName, isSwitchValue, modeOf, namesConnection } from './modes.js';
import { withOrigins } from './origins.js';
import { type ProtectedCode, protect, protectConditions } from './protected-code.js';

export function namedSwitchAt(path: NodePath): ProtectedCode[] {
  const { test, parts = [] } = choiceAt(path) ?? {};
  const flags = test ? [test] : valueAt(path);
  if (flags.length === 0) return [];
  return [
    ...protectConditions(test ? [test] : []),
    ...protect([...withOrigins(flags, 'flags'), ...parts], 'safety-switch'),
  ];
}

/** Where a switch is defined, set, or handed on: `const dryRun = …`, `{ sandbox: true }`, `connect(testUrl)`. */
function valueAt(path: NodePath): NodePath[] {
  if (path.isExpressionStatement()) {
    const call = path.get('expression');
    return isAssertion(call) && /^(switch|environment)$/.test(modeOf(call) ?? '') ? [call] : [];
  }
  if (path.isJSXAttribute()) return passesSwitch(path.node) ? [path] : [];
  const name = path.isIdentifier() ? path.node.name : '';
  const isEnvironment = name !== '' && isEnvironmentName(name) && /^(id|key)$/.test(String(path.key));
  if (!isSwitchName(name) && !isEnvironment && !(isSwitchValue(path.node) && !path.isRegExpLiteral())) return [];
  const whole = path.find(({ parent, key }) => !carries(parent, key)) ?? path;
  const holder = whole.parentPath;
  if (!holder || whole.key === 'test' || (whole.listKey === 'params' && !whole.isAssignmentPattern())) return [];
  if (isEnvironment) return definesEnvironment(holder) ? [holder] : [];
  if (whole.listKey === 'arguments' || holder.isArrayExpression()) return [whole];
  const keeps = holder.isVariableDeclarator() || holder.isProperty() || holder.isAssignmentExpression();
  const isCalled = holder.isExpressionStatement() || holder.isFunction() || holder.isReturnStatement();
  if (holder.isProperty() && holder.parentPath.isObjectPattern()) return [holder.get('value') as NodePath];
  return keeps || holder.isAssignmentPattern() || (isCalled && whole.key !== 'body')
    ? [holder]
    : isCalled
      ? [whole]
      : [];
}

/** `<Checkout testMode />` or `<Checkout apiKey={testKey} />`. */
function passesSwitch(attribute: t.JSXAttribute): boolean {
  const value = t.isJSXExpressionContainer(attribute.value) ? attribute.value.expression : attribute.value;
  const givesSwitch = !!value && (isSwitchValue(value) || (!t.isStringLiteral(value) && isSwitchName(nameOf(value))));
  return isSwitchName(nameOf(attribute)) || (givesSwitch && nameOf(attribute) !== 'key' && namesConnection(attribute));
}

function carries(parent: t.Node, key: NodePath['key']): boolean {
  const passesOn =
    isMember(parent) || t.isUnaryExpression(parent) || t.isAwaitExpression(parent) || isTypeWrapper(parent);
  return (
    passesOn ||
    key === 'callee' ||
    t.isBinaryExpression(parent) ||
    (t.isLogicalExpression(parent) && !isJsx(parent.right))
  );
}

/** `isLive` is a switch if it asks about the environment, and not if it asks about a broadcast. */
function definesEnvironment(holder: NodePath): boolean {
  const value = holder.isFunction()
    ? holder.node.body
    : 'init' in holder.node
      ? holder.node.init
      : 'value' in holder.node
        ? holder.node.value
        : undefined;
  return (
    t.isNode(value) &&
    !t.isObjectExpression(value) &&
    nodesIn(value).some((node) => /^(env|NODE_ENV|mode|production)$/.test(nameOf(node)))
  );
}
