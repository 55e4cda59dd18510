// Spreads aridness backwards: a value is arid when only arid code reads it.
import type { Binding, NodePath } from '../plan/traverse.js';
import type { Evidence } from './compounds.js';
import { type Cause, keptIn } from './matcher.js';
import { moduleOf } from './modules.js';
import { calleeOf, child, children, contains, isMember, keyOf } from './syntax.js';

export interface FeedingEvidence extends Evidence {
  /** Why `path` lies in arid code, looking no further out than `limit` allows. */
  coverOf(path: NodePath, limit: (ancestor: NodePath) => boolean): Cause | undefined;
}

interface Write {
  readonly bindings: readonly (Binding | undefined)[];
  readonly values: readonly NodePath[];
}

export function feedingCause(path: NodePath, evidence: FeedingEvidence): Cause | undefined {
  const { coverOf, isInert } = evidence;
  const write = writeAt(path);
  if (!write) return undefined;
  let first: Cause | undefined;
  for (const binding of write.bindings) {
    if (!binding || isSeenByTemplate(binding)) return undefined;
    for (const read of binding.referencePaths.filter((reference) => !isInOwnWrite(reference, binding))) {
      const cause =
        coverOf(read, (ancestor) => !contains(ancestor.node, binding.identifier)) ??
        latchCause(read, binding, evidence);
      if (!cause || keptIn(path, cause.pattern).length > 0) return undefined;
      first ??= cause;
    }
  }
  return first && write.values.every((value) => isInert(value)) ? first : undefined;
}

/** The variables that a node gives a value to, or adds to. */
function writeAt(path: NodePath): Write | undefined {
  const bindingsOf = (target: NodePath) =>
    Object.keys(target.getOuterBindingIdentifiers()).map((name) => (path.parentPath ?? path).scope.getBinding(name));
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

/** No other name can reach an object that was made for this variable, unless the variable is read. */
function ownsItsValue({ path, constant }: Binding): boolean {
  const made = child(path, 'init');
  return constant && made !== undefined && (made.isObjectExpression() || made.isArrayExpression());
}

function isInOwnWrite(reference: NodePath, binding: Binding): boolean {
  const statement = reference.getStatementParent();
  const write = statement?.isExpressionStatement() ? writeAt(statement.get('expression')) : undefined;
  return write?.bindings[0] === binding;
}

/** In `if (!warned) { warned = true; warn(); }` the variable steers only itself and arid code. */
function latchCause(read: NodePath, binding: Binding, { causeOf, isInert }: Evidence): Cause | undefined {
  const latch = read.getStatementParent();
  if (!latch?.isIfStatement() || latch.node.alternate || !isInert(latch.get('test'))) return undefined;
  const others = children(latch.get('consequent'), 'body').filter((statement) => !isInOwnWrite(statement, binding));
  return others.every(causeOf) ? others.map(causeOf)[0] : undefined;
}

function isSeenByTemplate({ scope, path }: Binding): boolean {
  return scope.path.isProgram() && /\.(vue|svelte)$/i.test(moduleOf(path).path);
}
