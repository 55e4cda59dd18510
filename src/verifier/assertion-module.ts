// Recognises a module that does nothing but check the values that it is given.
import { isFunction, type Node } from '@babel/types';
import { childrenOf, parseSource, UnreadableSource } from '../syntax/parse.js';

const assertCall = /^(await\s+)?(assert|expect|(deep|strict|deepStrict)?Equal|ok|fail)\w*[.(]/i;

/** Its functions throw or assert, return nothing and have no other effect, and it exports no data. */
export function onlyAsserts(path: string, source: string): boolean {
  if (!/\b(throw|assert|expect)\b/.test(source)) return false;
  const isAssertion = (node: Node): boolean => assertCall.test(source.slice(node.start ?? 0, node.end ?? 0));

  function onlyChecks(node: Node): boolean {
    if (node.type === 'BlockStatement') return node.body.every(onlyChecks);
    if (node.type === 'IfStatement') return [node.consequent, node.alternate].every((one) => !one || onlyChecks(one));
    if (node.type === 'ForOfStatement' || node.type === 'ForStatement') return onlyChecks(node.body);
    if (node.type === 'ReturnStatement') return !node.argument || isAssertion(node.argument);
    return node.type === 'ThrowStatement' || node.type === 'VariableDeclaration' || isAssertion(node);
  }

  try {
    const statements = parseSource(path, source).scripts.flatMap(({ ast }) => ast.program.body);
    const bodies = statements.flatMap(functionBodiesIn);
    return bodies.length > 0 && bodies.every(onlyChecks) && !statements.some(exportsData);
  } catch (error) {
    if (error instanceof UnreadableSource) return false;
    throw error;
  }
}

function functionBodiesIn(node: Node): Node[] {
  return isFunction(node) ? [node.body] : childrenOf(node).flatMap(functionBodiesIn);
}

function exportsData(node: Node): boolean {
  if (node.type !== 'ExportNamedDeclaration' || node.declaration?.type !== 'VariableDeclaration') return false;
  return node.declaration.declarations.some(({ init }) => !isFunction(init));
}
