// Spreads aridness upwards: code is arid when all that it does is.
import { nameOf } from '../syntax/code/syntax.js';
import { isElseBranch } from '../syntax/markup/template.js';
import type { NodePath } from '../syntax/traverse.js';
import { isCallback, isHandler, roleOfCall } from './callbacks.js';
import { choiceCause } from './fixed-elements.js';
import type { Cause } from './matcher.js';
import { textOf } from './modules.js';
import { calleeOf, child, children, lastName, wrapped } from './syntax.js';
import { definitionOf } from './template-names.js';

const CONTROL =
  /^a$|button|btn|link|item|tab$|trigger|option|close|cancel|action|submit|select|toggle|first$|last$|prev(ious)?$|next$|form$|summary/i;
/** The words of a control, such as `<ListItemTitle>`, are no control themselves. */
const HEADING = /(title|heading|description)$/i;

export interface Evidence {
  /** Why the whole of a node is arid, if it is. */
  causeOf(path: NodePath): Cause | undefined;
  /** Whether running the code changes nothing. Unless `assumeWorst` is false, an unknown call is taken to. */
  isInert(path: NodePath, assumeWorst?: boolean): boolean;
}

export function compoundCause(path: NodePath, { causeOf, isInert }: Evidence): Cause | undefined {
  const parts = (...keys: string[]) => keys.flatMap((key) => children(path, key));
  /** `bodies` must all be arid or do nothing, and the `heads` that decide whether they run must do nothing themselves. */
  const allArid = (bodies: readonly NodePath[], heads: readonly NodePath[] = []): Cause | undefined => {
    const causes: Cause[] = [];
    for (const body of bodies.filter((part) => !doesNothing(part))) {
      const cause = causeOf(body);
      if (!cause || (cause.pattern.spreads === false && heads.length > 0)) return undefined;
      causes.push(cause);
    }
    const narrowest = causes.find(({ onlyAt }) => onlyAt) ?? causes[0];
    return narrowest && heads.every((head) => isInert(head)) ? narrowest : undefined;
  };
  const picked = (heads: readonly NodePath[]): Cause | undefined => {
    const cause = choiceCause(path, causeOf);
    return cause && heads.every((head) => isInert(head, false)) ? cause : undefined;
  };

  const inner = wrapped(path);
  if (inner) return causeOf(inner);
  if (calleeOf(path)) return callCause(path, isInert, allArid);
  if (path.isFunction()) return functionCause(path, allArid);
  // A function that is handed over by name, as in `onMouseEnter={prefetch}`.
  if (path.isIdentifier() && (path.parentPath.isJSXExpressionContainer() || isHandler(path))) {
    const definition = definitionOf(path);
    const cause = definition?.isFunction() ? causeOf(definition) : undefined;
    return cause?.pattern.spreads === false ? undefined : cause;
  }
  switch (path.node.type) {
    case 'ExpressionStatement':
    case 'Decorator':
      return allArid(parts('expression'));
    case 'UnaryExpression':
      return path.node.operator === 'void' ? allArid(parts('argument')) : undefined;
    case 'SequenceExpression':
      return allArid(parts('expressions'));
    case 'ObjectExpression':
      return allArid(parts('properties'));
    case 'ArrayExpression': {
      // How many items a list has may matter, unless each of them would be arid under any condition.
      const cause = allArid(parts('elements'));
      return cause && parts('elements').every((item) => causeOf(item)?.pattern.spreads !== false) ? cause : undefined;
    }
    case 'JSXElement':
      return isWrapper(path)
        ? allArid([...parts('children'), ...children(path.get('openingElement') as NodePath, 'attributes')])
        : undefined;
    case 'BlockStatement':
    case 'SwitchCase': {
      const statements = parts('body', 'consequent');
      const [head] = statements.filter((statement) => !statement.isDeclaration() || statement.isVariableDeclaration());
      const opening = head && causeOf(child(head, 'argument') ?? head);
      return opening?.pattern.covers === 'block' && !path.parentPath?.isFunction()
        ? opening
        : allArid(statements, parts('test'));
    }
    case 'IfStatement':
      return allArid(parts('consequent', 'alternate'), parts('test'));
    case 'ConditionalExpression':
      return allArid(parts('consequent', 'alternate'), parts('test')) ?? picked(parts('test'));
    case 'LogicalExpression':
      return (isUnused(path) ? allArid(parts('right'), parts('left')) : undefined) ?? picked(parts('left'));
    case 'SwitchStatement':
      return allArid(parts('cases'), parts('discriminant'));
    // A `while` loop round a delay waits for its condition, so it is not here.
    case 'ForOfStatement':
    case 'ForInStatement':
      return path.isForOfStatement({ await: true }) ? undefined : allArid(parts('body'), parts('right'));
    case 'ForStatement':
      return child(path, 'update') && allArid(parts('body'), [path]);
    case 'TryStatement':
      return allArid([
        ...parts('block', 'finalizer'),
        ...parts('handler').flatMap((handler) => children(handler, 'body')),
      ]);
    case 'ReturnStatement':
      return isLastInFunction(path) ? allArid(parts('argument')) : undefined;
    case 'VariableDeclaration':
      return allArid(parts('declarations'));
    case 'VariableDeclarator':
      return allArid(parts('init'));
    case 'AssignmentExpression': {
      // To store a setting is only to read it.
      const stored = path.node.operator === '=' ? allArid(parts('right')) : undefined;
      return stored?.pattern.read ? stored : allArid(parts('right').filter(isCallOrFunction), parts('left'));
    }
    case 'ObjectProperty':
    case 'ClassProperty':
    case 'ClassPrivateProperty':
    case 'JSXAttribute':
      return allArid(parts('value'));
    default:
      return undefined;
  }
}

type AllArid = (bodies: readonly NodePath[], heads?: readonly NodePath[]) => Cause | undefined;

function callCause(call: NodePath, isInert: Evidence['isInert'], allArid: AllArid): Cause | undefined {
  const callee = calleeOf(call) as NodePath;
  const taken = children(call, 'arguments');
  const receiver = children(callee, 'object');
  const callbacks = taken.filter(isCallback);
  const others = taken.filter((argument) => !isCallback(argument));
  // Vue's `watch` does nothing but run its second argument.
  const reaction = lastName(callee.node) === 'watch' ? allArid(taken.slice(1, 2)) : undefined;
  if (reaction && !reaction.pattern.argument) return reaction;
  if (roleOfCall(call) === 'runs') return allArid(callbacks, [...receiver, ...others]);
  if (roleOfCall(call) === 'follows') {
    // A `.catch(() => {})` adds nothing to the call before it.
    const acting = callbacks.filter((one) => !children(one, 'body').some(doesNothing));
    return allArid([...receiver, ...acting], others);
  }
  if (lastName(callee.node) === 'join' && receiver[0]?.isArrayExpression()) return allArid(receiver, taken);
  if (/^Promise\.all(Settled)?$/.test(textOf(callee)) && taken[0]?.isArrayExpression()) return allArid(taken);
  const definition = definitionOf(callee);
  const cause = definition?.isFunction() && !call.isNewExpression() ? allArid([definition, ...callbacks]) : undefined;
  if (!cause || !others.every((argument) => isInert(argument, false))) return undefined;
  return cause.onlyAt ? { ...cause, onlyAt: call } : cause;
}

/** An early `return` skips only the rest of the function, so it is as arid as that is. So are the variables that it asks about. */
function functionCause(definition: NodePath, allArid: AllArid): Cause | undefined {
  const body = definition.get('body') as NodePath;
  if (definition.isClassMethod({ kind: 'constructor' })) return undefined;
  if (!body.isBlockStatement()) return allArid([body]);
  const statements = children(body, 'body');
  const exits = statements.filter(isEarlyExit);
  const allBut = (heads: readonly NodePath[]) =>
    allArid(
      statements.filter((statement) => !heads.includes(statement)),
      heads,
    );
  const variables = exits.length > 0 ? statements.filter((statement) => statement.isVariableDeclaration()) : [];
  return allBut(exits) ?? (variables.length > 0 ? allBut([...exits, ...variables]) : undefined);
}

/** An element that is always shown with its parent, holds something, and is nothing that a user works with. */
function isWrapper(element: NodePath): boolean {
  const name = nameOf((element.get('openingElement') as NodePath).node);
  const holdsSomething = children(element, 'children').some((held) => !doesNothing(held));
  return (
    element.listKey === 'children' &&
    !isElseBranch(element.node) &&
    holdsSomething &&
    (!CONTROL.test(name) || HEADING.test(name))
  );
}

function isEarlyExit(statement: NodePath): boolean {
  if (!statement.isIfStatement() || statement.node.alternate) return false;
  const { consequent } = statement.node;
  const [only, ...rest] = consequent.type === 'BlockStatement' ? consequent.body : [consequent];
  return only?.type === 'ReturnStatement' && !only.argument && rest.length === 0;
}

/** Does nothing, and so neither makes code arid nor stops it from being so. */
function doesNothing(path: NodePath): boolean {
  if (path.isBreakStatement()) return !path.node.label && path.parentPath.isSwitchCase();
  if (path.isJSXExpressionContainer()) return path.node.expression.type === 'JSXEmptyExpression';
  if (path.isJSXText()) return path.node.value.trim() === '';
  if (path.isBlockStatement()) return path.node.body.length === 0;
  if (path.isSwitchCase()) return path.get('consequent').every(doesNothing);
  const isNothing = path.isNullLiteral() || path.isIdentifier({ name: 'undefined' });
  return path.isEmptyStatement() || (isNothing && isUnused(path.parentPath as NodePath));
}

function isUnused(expression: NodePath): boolean {
  return expression.parentPath?.isExpressionStatement() === true || expression.key === 'body';
}

function isLastInFunction(statement: NodePath): boolean {
  return statement.parentPath?.parentPath?.isFunction() === true && !statement.getNextSibling().node;
}

/** Storing a logger or a handler is arid. Storing the outcome of a condition is the app's own work. */
function isCallOrFunction(value: NodePath): boolean {
  return value.isFunction() || calleeOf(wrapped(value) ?? value) !== undefined;
}
