// Finds what has to hold for a piece of code to run.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isCall, nameOf, receiverOf, unwrapped, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

export interface Guard {
  /** A condition, the call of a function that throws unless all is well, or an exit that is always taken. */
  readonly test: NodePath;
  /** The statements by which the guard turns the program away. */
  readonly exits: readonly NodePath[];
}

const ASSERTS =
  /^(assert|ensure|invariant|guard|refuse|forbid|require \w|must|check|verify|(throw|abort|fail|bail) (if|unless))/;

/** Nearest first, up to the named function that holds the code. A callback runs under the guards of its call. */
export function guardsOver(code: NodePath): Guard[] {
  const guards: Guard[] = [];
  for (let path = code; path.parentPath; path = path.parentPath) {
    if (path.isFunction() && path.listKey !== 'arguments') break;
    guards.push(...testsChoosing(path).map((test) => ({ test, exits: [] })));
    if (path.isStatement() && path.inList) guards.push(...path.getAllPrevSiblings().flatMap(guardsIn));
  }
  return guards;
}

function testsChoosing({ parentPath: outer, key }: NodePath): NodePath[] {
  if (outer?.isConditional()) return key === 'test' ? [] : [outer.get('test') as NodePath];
  if (outer?.isWhileStatement() || outer?.isForStatement())
    return key === 'body' && outer.node.test ? [outer.get('test') as NodePath] : [];
  if (outer?.isLogicalExpression()) return key === 'right' ? [outer.get('left')] : [];
  if (outer?.isSwitchStatement() && key !== 'discriminant') return [outer.get('discriminant')];
  return outer?.isSwitchCase() && outer.node.test ? [outer.get('test') as NodePath] : [];
}

/** The guards that an earlier statement sets up for those after it. */
function guardsIn(statement: NodePath): Guard[] {
  if (statement.isExpressionStatement()) {
    const call = statement.get('expression');
    if (call.isLogicalExpression() && isAssertion(call.get('right'))) return [{ test: call, exits: [] }];
    return isAssertion(call) ? [{ test: call, exits: [] }] : [];
  }
  if (statement.isCompletionStatement()) return [{ test: statement, exits: [] }];
  if (statement.isTryStatement()) return statement.get('block').get('body').flatMap(guardsIn);
  const exits = statement.isIfStatement() || statement.isSwitchStatement() ? exitsIn(statement) : [];
  return exits.flatMap((exit) =>
    exit
      .getAncestry()
      .filter((part) => part.isDescendant(statement))
      .flatMap(testsChoosing)
      .map((test) => ({ test, exits: [exit] })),
  );
}

/** The statements below `code` that leave it. */
export function exitsIn(code: NodePath): NodePath[] {
  const exits: NodePath[] = [];
  const isOwn = (target: NodePath | null): boolean => target !== null && (target === code || target.isDescendant(code));
  code.traverse({
    Function: (inner) => inner.skip(),
    Statement(statement) {
      const { node } = statement;
      const jumps = t.isBreakStatement(node) || t.isContinueStatement(node);
      const catches = (outer: NodePath): boolean =>
        outer.isLoop() || (t.isBreakStatement(node) && outer.isSwitchStatement());
      const leaves = jumps
        ? Boolean(node.label) || !isOwn(statement.findParent(catches))
        : t.isReturnStatement(node) || stopsProgram(node);
      if (leaves) exits.push(statement);
    },
  });
  return exits;
}

/** A `throw`, or a call such as `process.exit(1)` or `fail('…')`. */
export function stopsProgram(statement: t.Node): boolean {
  if (!t.isExpressionStatement(statement)) return t.isThrowStatement(statement);
  const call = unwrapped(statement.expression);
  return (
    isCall(call) && (receiverOf(call) ? /^(exit|throw)$/ : /^(exit|die|fail|abort|bail|panic)$/).test(nameOf(call))
  );
}

/** By its name, or since all that its function does is to stop the program under some condition. */
export function isAssertion(expression: NodePath): boolean {
  const call = expression.isAwaitExpression() ? expression.get('argument') : expression;
  if (!isCall(call.node)) return false;
  if (ASSERTS.test(wordsOfName(nameOf(call.node))) || nameOf(receiverOf(call.node)) === 'assert') return true;
  const { definition } = originOf(call.get('callee') as NodePath);
  const body = definition?.isFunction() ? (definition.get('body') as NodePath) : undefined;
  if (!body?.isBlockStatement()) return false;
  const onlyChecks = body.node.body.every((part) => !t.isExpressionStatement(part) || stopsProgram(part));
  const fetchesResult = definition?.isFunction({ async: true }) && t.isReturnStatement(body.node.body.at(-1));
  return onlyChecks && !fetchesResult && exitsIn(body).some(({ node }) => stopsProgram(node));
}
