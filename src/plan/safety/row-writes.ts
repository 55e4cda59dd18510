// Recognises a write to a row that the code has loaded, as in `hive.destroy()` or `repository.save(hive)`.
import { chainOf } from '../../syntax/code/queries.js';
import { argumentsOf, isCall, methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { definitionOf } from './variables.js';
import type { Write } from './write.js';

const WRITES_ROW = /^(save|persist\w*|update(One)?|delete(One)?|destroy|(softR|r)emove|increment|decrement)$/;
const LOADS_ROWS = /^(find|get(One|Many)|first)/;

/** The query that loaded the row chooses it. What the code then puts into the row is only written. */
export function rowWrite(path: NodePath): Write | undefined {
  if (!isCall(path.node) || !WRITES_ROW.test(methodOf(path.node))) return undefined;
  const saved = /^(save|persist|softRemove)/.test(methodOf(path.node)) ? argumentsOf(path as NodePath<Call>) : [];
  const inputs = [path.get('callee.object') as NodePath, ...saved].flatMap((row) => queriesBehind(row));
  return inputs.length > 0 ? { whole: path, clauses: [], inputs } : undefined;
}

/** Through the row's variable, the list that it is an item of, and a spread into a copy of it. */
function queriesBehind(value: NodePath, seen = new Set<NodePath>()): NodePath[] {
  if (!value.node || seen.has(value)) return [];
  seen.add(value);
  if (value.isAwaitExpression())
    return chainOf(value.get('argument')).some(({ node }) => LOADS_ROWS.test(nameOf(node))) ? [value] : [];
  return sourcesOf(value).flatMap((source) => queriesBehind(source, seen));
}

function sourcesOf(value: NodePath): NodePath[] {
  if (value.isVariableDeclarator()) return [value.get('init') as NodePath];
  if (value.isAssignmentExpression()) return [value.get('right')];
  if (value.isObjectExpression())
    return value.get('properties').flatMap((field) => (field.isSpreadElement() ? [field.get('argument')] : []));
  const binding = value.isIdentifier() ? value.scope.getBinding(value.node.name) : undefined;
  return binding ? [...definitionOf(binding), ...binding.constantViolations] : [];
}
