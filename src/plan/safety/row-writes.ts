// Recognises a write to a row that the code has loaded, as in `hive.destroy()` or `repository.save(hive)`.
import { argumentsOf, isCall, isMember, methodOf, nameOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isAwaited } from './stores.js';
import { definitionOf } from './variables.js';
import type { Write } from './write.js';
import { afterEntity } from './write-arguments.js';

const WRITES_ROW = /^(save|persist\w*|update(One)?|delete(One)?|destroy|(softR|r)emove|increment|decrement)$/;
/** Sequelize names the write to a relation for that relation, as in `team.setMembers(ids)`. */
const WRITES_RELATION = /^(set|remove)[A-Z]\w*s$/;
/** What `getDb` or `loadStore` gives has a `delete` too, and is no row. */
const LOADS_ROWS = /^(find|first|(get|load)(?!.*(Db|Database|Client|Connection|Store|Session|Repo\w*|Collection)$))/;
const PICKS_ROWS = /^(find|findLast|filter|slice|at|shift|pop)$/;

/** The query that loaded the row chooses it. What the code then puts into the row is only written. */
export function rowWrite(path: NodePath): Write | undefined {
  if (!isCall(path.node)) return undefined;
  const call = path as NodePath<Call>;
  const queries = rowsWrittenBy(call).flatMap((row) => queriesBehind(row, isAwaited(call)));
  const related = queries.length > 0 && WRITES_RELATION.test(methodOf(call.node)) ? argumentsOf(call) : [];
  const inputs = [...queries, ...related, ...documentsWrittenBy(call)];
  return inputs.length > 0 ? { whole: path, clauses: [], inputs } : undefined;
}

function rowsWrittenBy(call: NodePath<Call>): NodePath[] {
  const method = methodOf(call.node);
  // MikroORM's `flush` writes whatever has been done to the rows that were loaded.
  if (method === 'flush' && /^_?em$|manager$/i.test(nameOf(receiverOf(call.node))))
    return awaitedIn(call.getFunctionParent());
  const writesRelation = WRITES_RELATION.test(method) && isAwaited(call);
  if (!WRITES_ROW.test(method) && !writesRelation) return [];
  const saved = /^(save|persist|softRemove)/.test(method) ? afterEntity(call).slice(0, 1) : [];
  return [call.get('callee.object') as NodePath, ...saved];
}

function awaitedIn(owner: NodePath | null): NodePath[] {
  const values: NodePath[] = [];
  owner?.traverse({ AwaitExpression: (value) => void values.push(value) });
  return values;
}

/** Firestore's `deleteDoc(place)`, `batch.update(note.ref, …)` or `note.ref.set(…)`. */
function documentsWrittenBy(call: NodePath<Call>): NodePath[] {
  const [first] = argumentsOf(call);
  if (/^(delete|update|set)Doc$/.test(nameOf(call.node))) return first ? [first] : [];
  if (!/^(delete|update|set)$/.test(methodOf(call.node))) return [];
  const places = [call.get('callee.object') as NodePath, ...(first ? [first] : [])];
  return places.filter(({ node }) => isMember(node) && nameOf(node) === 'ref');
}

/** Through the row's variable, the list that it is an item of, and a spread into a copy of it. */
function queriesBehind(value: NodePath, isWaitedFor: boolean, seen = new Set<NodePath>()): NodePath[] {
  if (!value.node || seen.has(value)) return [];
  seen.add(value);
  // A chart or a DOM node is picked from a list and destroyed too, but not waited for.
  if (isWaitedFor && PICKS_ROWS.test(methodOf(value.node))) return [value];
  if (value.isAwaitExpression())
    return nodesIn(value.node).some((part) => isCall(part) && LOADS_ROWS.test(nameOf(part))) ? [value] : [];
  return sourcesOf(value).flatMap((source) => queriesBehind(source, isWaitedFor, seen));
}

function sourcesOf(value: NodePath): NodePath[] {
  if (value.isVariableDeclarator()) return [value.get('init') as NodePath];
  if (value.isAssignmentExpression()) return [value.get('right')];
  if (value.isObjectExpression())
    return value.get('properties').flatMap((field) => (field.isSpreadElement() ? [field.get('argument')] : []));
  const binding = value.isIdentifier() ? value.scope.getBinding(value.node.name) : undefined;
  return binding ? [...definitionOf(binding), ...binding.constantViolations] : [];
}
