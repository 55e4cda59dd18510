// Says whether a piece of code hides an edit inside it from all the code round it.
import * as t from '@babel/types';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { isCall, isJsx, methodOf, nameOf, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import type { Call, Range } from '../../syntax/operator.js';
import { childrenOf } from '../../syntax/parse.js';
import type { NodePath } from '../../syntax/traverse.js';
import { returnsNothing } from './signatures.js';

/** Whether a call of the function at this place asserts a type or never returns. Only the compiler knows. */
export type SteersFlow = (callee: Range) => boolean;

/** The code to check, if no edit in this part of `path` can change a type outside of it. */
export function closedRegionAt(path: NodePath, edit: Range, steersFlow: SteersFlow): t.Node | undefined {
  const { node, parent } = path;
  // An element that closes itself is all opening tag, and an edit that takes all of it matters to its parent.
  if (t.isJSXOpeningElement(node) && t.isJSXElement(parent) && rangeOf(node)[0] < edit[0]) {
    // A component's attributes give the types of a function that is its child.
    const takesFunction = parent.children.some(
      (child) => t.isJSXExpressionContainer(child) && t.isFunction(child.expression),
    );
    return takesFunction ? parent : node;
  }
  // Only a component has a say in what its children are.
  if (path.listKey === 'children')
    return t.isJSXElement(parent) && !/^[a-z]\w*$/.test(nameOf(parent.openingElement)) ? parent : node;
  if (isJsx(node) && rangeOf(node)[0] < edit[0]) return node;
  if (t.isExpressionStatement(node))
    return isPlainCall(path, unwrapped(node.expression), steersFlow) ? node : undefined;
  if (t.isClassProperty(node) && node.typeAnnotation && node.value && contains(rangeOf(node.value), edit)) return node;
  if (!path.isFunction() || !contains(rangeOf(path.node.body), edit)) return undefined;
  if (path.key === 'callee' && !path.node.async) return undefined;
  return path.node.returnType || returnsNothing(path.node) ? node : undefined;
}

function isPlainCall(statement: NodePath, call: t.Node, steersFlow: SteersFlow): boolean {
  if (!isCall(call) || t.isSuper(call.callee)) return false;
  const changes = addsToList(call)
    ? mayGrow(call, statement) || call.arguments.some(changesLaterTypes)
    : changesLaterTypes(call);
  return !changes && !steersFlow(rangeOf(call.callee));
}

function addsToList(call: Call): boolean {
  return /^(push|unshift)$/.test(methodOf(call)) && t.isIdentifier(receiverOf(call));
}

/** The type of `const all = []` grows with what is put into it. */
function mayGrow(call: Call, { scope }: NodePath): boolean {
  const declaration = scope.getBinding(nameOf(receiverOf(call)))?.path.node;
  if (!t.isVariableDeclarator(declaration) || !t.isIdentifier(declaration.id)) return false;
  return !declaration.id.typeAnnotation && !isCall(declaration.init);
}

/** Whether running this code can tell the compiler something about a variable, or about the function that it is in. */
export function changesLaterTypes(node: t.Node): boolean {
  if (t.isFunction(node)) return false;
  if (/^(Assignment|Update|Yield|Sequence)Expression$/.test(node.type)) return true;
  if (t.isUnaryExpression(node, { operator: 'delete' })) return true;
  // The compiler reads a function that is called on the spot as part of the code round it, unless it is `async`.
  if (isCall(node) && (addsToList(node) || (t.isFunction(node.callee) && !node.callee.async))) return true;
  return childrenOf(node).some(changesLaterTypes);
}
