// Spreads aridness backwards: a value is arid when only arid code reads it.

import type { ClassMethod, ClassPrivateMethod } from '@babel/types';
import { groupBy } from '../base/collections.js';
import { memoise } from '../base/memo.js';
import { hasMarkup } from '../project/source-kinds.js';
import type { Binding, NodePath } from '../syntax/traverse.js';
import { callsElsewhere } from './callers.js';
import type { Evidence } from './compounds.js';
import { hasEffects } from './effects.js';
import { type Cause, keptIn } from './matcher.js';
import { moduleOf } from './modules.js';
import { spelling } from './names.js';
import { calleeOf, child, children, contains, isMember, keyOf, lastName } from './syntax.js';
import { templateReadsOf } from './template-names.js';

export interface FeedingEvidence extends Evidence {
  /** Why `path` lies in arid code that makes what it reads arid too, looking no further out than `limit` allows. */
  coverOf(path: NodePath, limit: (ancestor: NodePath) => boolean): Cause | undefined;
}

interface Write {
  readonly bindings: readonly (Binding | undefined)[];
  readonly values: readonly NodePath[];
}

/** Often a style is all that shows the user what they have picked. */
const PICKED = /^(is)?(selected|checked)$/i;

export function feedingCause(path: NodePath, evidence: FeedingEvidence): Cause | undefined {
  const { coverOf, isInert } = evidence;
  if (path.isClassMethod() || path.isClassPrivateMethod()) return privateMethodCause(path, evidence);
  const write = writeAt(path);
  if (!write) return undefined;
  let first: Cause | undefined;
  for (const binding of write.bindings) {
    const inTemplate = binding && readsInTemplate(binding);
    if (!binding || !inTemplate || PICKED.test(binding.identifier.name)) return undefined;
    const reads = readsOf(binding, write.values).filter(
      (reference) => !onlyWrites(reference.getStatementParent(), binding),
    );
    for (const read of [...reads, ...inTemplate]) {
      const isElsewhere = read.scope.getProgramParent() !== path.scope.getProgramParent();
      const cause =
        coverOf(read, (ancestor) => isElsewhere || !contains(ancestor.node, binding.identifier)) ??
        onlyOnceCause(read, binding, evidence);
      if (!cause || cause.pattern.spreads === false || keptIn(path, cause.pattern).length > 0) return undefined;
      // The state behind a spinner says whether the work ever ends.
      if (cause.pattern.chosen) return undefined;
      first ??= cause;
    }
  }
  return first &&
    write.values.every((value) => (value.isFunction() ? isInert(value.get('body') as NodePath, false) : isInert(value)))
    ? first
    : undefined;
}

function privateMethodCause(
  method: NodePath<ClassMethod | ClassPrivateMethod>,
  { coverOf, isInert }: FeedingEvidence,
): Cause | undefined {
  const { node } = method;
  if (
    node.kind !== 'method' ||
    node.decorators?.length ||
    (node.type === 'ClassMethod' && node.accessibility !== 'private')
  )
    return undefined;
  const causes =
    membersRead(method.parentPath)
      ?.get(keyOf(node))
      ?.map((read) => coverOf(read, (ancestor) => !ancestor.isClassBody())) ?? [];
  return causes.every(Boolean) && isInert(method.get('body'), false) ? causes[0] : undefined;
}

const membersRead = memoise((body: NodePath) => {
  const members: NodePath[] = [];
  body.traverse({ MemberExpression: (member) => void members.push(member) });
  return groupBy(members, ({ node }) => keyOf(node));
});

/** An exported function is read where it is imported. Of any other export, nothing is known. */
function readsOf(binding: Binding, [value]: readonly NodePath[]): NodePath[] {
  const own = binding.referencePaths.filter((read) => !read.isExportNamedDeclaration());
  const isExportedFunction = own.length < binding.referencePaths.length && value?.isFunction();
  const imported = isExportedFunction ? callsElsewhere(binding) : undefined;
  return imported ? [...own, ...imported] : binding.referencePaths;
}

/** The variables that a node gives a value to, or adds to. */
function writeAt(path: NodePath): Write | undefined {
  const bindingsOf = (target: NodePath) =>
    Object.keys(target.getOuterBindingIdentifiers()).map((name) => (path.parentPath ?? path).scope.getBinding(name));
  const [state] = stateOf(path) ?? stateSetBy(path) ?? [];
  if (state) return { bindings: [state], values: children(child(path, 'init') ?? path, 'arguments') };
  if (path.isVariableDeclarator()) return { bindings: bindingsOf(path), values: children(path, 'init') };
  if (path.isFunctionDeclaration()) return { bindings: bindingsOf(path), values: [path] };
  const callee = calleeOf(path);
  const pushes = callee && isMember(callee) && keyOf(callee.node) === 'push';
  const updates = path.isAssignmentExpression() || path.isUpdateExpression();
  const target = pushes ? callee : updates ? (child(path, 'left') ?? child(path, 'argument')) : undefined;
  if (!target || !path.parentPath?.isExpressionStatement()) return undefined;
  const values = [...children(path, 'right'), ...children(path, 'arguments')];
  if (target.isIdentifier()) return { bindings: bindingsOf(target), values };
  const owner = child(target, 'object');
  const [binding] = owner?.isIdentifier() ? bindingsOf(owner) : [];
  return binding && ownsItsValue(binding) ? { bindings: [binding], values } : undefined;
}

/** The value and the setter of `const [open, setOpen] = useState()`. */
function stateOf(declarator: NodePath): (Binding | undefined)[] | undefined {
  const [id, init] = [child(declarator, 'id'), child(declarator, 'init')];
  const callee = declarator.isVariableDeclarator() && init && calleeOf(init);
  if (!callee || lastName(callee.node) !== 'useState' || !id?.isArrayPattern()) return undefined;
  return id.node.elements.map((name) =>
    name?.type === 'Identifier' ? declarator.scope.getBinding(name.name) : undefined,
  );
}

function stateSetBy(call: NodePath): (Binding | undefined)[] | undefined {
  const callee = calleeOf(call);
  const setter = callee?.isIdentifier() ? call.scope.getBinding(callee.node.name) : undefined;
  const state = setter && stateOf(setter.path);
  return state?.[1] === setter ? state : undefined;
}

/** No other name can reach an object that was made for this variable, unless the variable is read. */
function ownsItsValue({ path, constant }: Binding): boolean {
  const made = child(path, 'init');
  const isRef = made?.isCallExpression() && /^(ref|shallowRef|useRef)$/.test(lastName(made.node.callee) ?? '');
  return constant && !!(isRef || made?.isObjectExpression() || made?.isArrayExpression());
}

/** The statement only writes the variable, as `left += 5` does, or only chooses between such writes. */
function onlyWrites(statement: NodePath | null, binding: Binding): boolean {
  if (statement?.isExpressionStatement()) return writeAt(statement.get('expression'))?.bindings[0] === binding;
  const isChoice = !!statement?.isIfStatement() && !hasEffects(statement.get('test'), { assumeWorst: true });
  if (!statement || !(isChoice || statement.isBlockStatement())) return false;
  const steps = ['consequent', 'alternate', 'body'].flatMap((key) => children(statement, key));
  return steps.length > 0 && steps.every((step) => onlyWrites(step, binding));
}

/** In `if (!warned) { warned = true; warn(); }` the variable controls only itself and arid code. */
function onlyOnceCause(read: NodePath, binding: Binding, { causeOf, isInert }: Evidence): Cause | undefined {
  const check = read.getStatementParent();
  if (!check?.isIfStatement() || check.node.alternate || !isInert(check.get('test'))) return undefined;
  const others = children(check.get('consequent'), 'body').filter((statement) => !onlyWrites(statement, binding));
  return others.every(causeOf) ? others.map(causeOf)[0] : undefined;
}

/** Undefined if the markup also names the variable outside its expressions, as a tag or in `ref="name"`. */
function readsInTemplate({ scope, path, identifier: { name } }: Binding): NodePath[] | undefined {
  const module = moduleOf(path);
  if (!scope.path.isProgram() || !hasMarkup(module.path)) return [];
  const markup = module.source.slice(0, scope.block.start ?? 0) + module.source.slice(scope.block.end ?? 0);
  const reads = templateReadsOf(name, path);
  // A template may spell `userCard` as `user-card`.
  const mentions = spelling(markup).toLowerCase().split(spelling(name).toLowerCase()).length - 1;
  return mentions === reads.length ? reads : undefined;
}
