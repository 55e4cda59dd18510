// Says where a value goes next: to the uses of a variable or a field, to a function's callers, or to a parameter.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { templateReadsOf } from '../../arid/template-names.js';
import { groupBy } from '../../base/collections.js';
import { memoise } from '../../base/memo.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** These give what their callback gives. */
const GIVES_RESULT = /^(then|useMemo)$/;
const VISITS_ITEMS = /^(map|flatMap|forEach|filter|find|some|every)$/;

/** The reads that see what is written to a variable or to a field of `this` here, in the order of the source. */
export function readsOf(target: NodePath): NodePath[] {
  const name = nameOf(target.node);
  if (!target.isIdentifier()) return isOwnField(target) ? fieldReads(target, name) : [];
  const binding = target.scope.getBinding(name);
  if (!binding) return [];
  const startOf = ({ node }: NodePath): number => rangeOf(node)[0];
  const from = binding.constant ? -1 : startOf(target);
  const laterWrites = binding.constantViolations.filter(
    (write) => startOf(write) > startOf(target) && !areInOtherBranches(write, target),
  );
  const nextWrite = Math.min(...laterWrites.map(({ node }) => rangeOf(node)[1]));
  const inScript = binding.referencePaths
    .filter((use) => !use.isExportDeclaration() && startOf(use) > from && startOf(use) < nextWrite)
    .filter((use) => binding.constant || !areInOtherBranches(use, target))
    .toSorted((a, b) => startOf(a) - startOf(b));
  return binding.scope.path.isProgram() && binding.constant
    ? [...inScript, ...templateReadsOf(name, target)]
    : inScript;
}

/** Only one of the two runs. */
export function areInOtherBranches(a: NodePath, b: NodePath): boolean {
  const fork = a.findParent((outer) => outer.isAncestor(b));
  return !!fork?.isIfStatement() && ![a, b].some((part) => part.isDescendant(fork.get('test')));
}

function isOwnField({ node }: NodePath): boolean {
  return (
    t.isClassProperty(node) || t.isClassMethod(node) || (t.isMemberExpression(node) && t.isThisExpression(node.object))
  );
}

function fieldReads(from: NodePath, name: string): NodePath[] {
  const body = from.findParent((outer) => outer.isClassBody());
  return (body && readsOfThis(body)?.get(name)) ?? [];
}

const readsOfThis = memoise((body: NodePath) => {
  const reads: NodePath[] = [];
  body.traverse({
    MemberExpression(use) {
      const isWritten = use.key === 'left' && t.isAssignmentExpression(use.parent);
      if (t.isThisExpression(use.node.object) && !isWritten) reads.push(use);
    },
  });
  return groupBy(reads, ({ node }) => nameOf(node));
});

/** The expressions of the same file that evaluate to what the function returns. */
export function resultsOf(owner: NodePath): NodePath[] {
  const { parent, parentPath, key, listKey } = owner;
  if (!parentPath) return [];
  if (key === 'callee' || (listKey === 'arguments' && GIVES_RESULT.test(nameOf(parent)))) return [parentPath];
  if (listKey === 'arguments' && selectsAction(parentPath)) return [parentPath];
  const held = nameOf(parent) === 'useCallback' ? parentPath : owner;
  const name = owner.isFunctionDeclaration()
    ? (owner.get('id') as NodePath)
    : held.parentPath?.isVariableDeclarator()
      ? held.parentPath.get('id')
      : held.parentPath?.isClassProperty()
        ? held.parentPath
        : owner;
  return name.node
    ? readsOf(name).flatMap((use) => (use.key === 'callee' && use.parentPath ? [use.parentPath] : []))
    : [];
}

/** `const save = useCartStore((state) => state.save)`, or one whose result is taken apart. A selector of data has no other break, and keeps this one. */
function selectsAction({ node, parentPath }: NodePath): boolean {
  if (!/^use\w*Store$/.test(nameOf(node)) || !parentPath?.isVariableDeclarator()) return false;
  const target = parentPath.get('id');
  return target.isObjectPattern() || readsOf(target).some(({ key }) => key === 'callee');
}

/** The variable or parameter that takes each item of a list, in a loop or a callback. */
export function itemOf({ parent, parentPath, key }: NodePath): NodePath | undefined {
  if (t.isForOfStatement(parent) && t.isVariableDeclaration(parent.left))
    return parentPath?.get('left.declarations.0.id') as NodePath;
  if (key !== 'object' || parentPath?.key !== 'callee' || !VISITS_ITEMS.test(nameOf(parent))) return undefined;
  const [callback] = (parentPath.parentPath as NodePath).get('arguments') as NodePath[];
  return callback?.isFunction() ? callback.get('params')[0] : undefined;
}

/** The `tags` of `const [tags, setTags] = useState(…)`, for its first value. */
export function stateOf({ parent, parentPath }: NodePath): NodePath | undefined {
  const declarator = nameOf(parent) === 'useState' ? parentPath?.parentPath : undefined;
  const pattern = declarator?.isVariableDeclarator() ? declarator.get('id') : undefined;
  return pattern?.isArrayPattern() && pattern.node.elements[0] ? (pattern.get('elements.0') as NodePath) : undefined;
}

/** The parameter that takes an argument, where the project has the function. */
export function parameterOf({ parent, parentPath, key, listKey }: NodePath): NodePath | undefined {
  if (listKey !== 'arguments' || !isCall(parent)) return undefined;
  return parametersOf(parentPath?.get('callee') as NodePath)[Number(key)];
}

/** The parameter that takes all the props of an attribute's component, where the project has it. */
export function propsOf(attribute: NodePath): NodePath | undefined {
  return parametersOf(attribute.parentPath?.get('name') as NodePath)[0];
}

function parametersOf(callee: NodePath): NodePath[] {
  const { definition } = originOf(callee);
  return definition?.isFunction() ? (definition.get('params') as NodePath[]) : [];
}
