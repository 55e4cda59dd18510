// Svelte runs a `$:` statement again whenever a name in it changes, and a switch has the names of both its arms.
import type { Node } from '@babel/types';
import { descendants, selfAndAncestors } from './cursor.js';
import type { Place } from './places/place.js';

/** Whether the switched statement could run at other times than the mutant would, or would not declare its variable. */
export function changesReactivity({ cursor, mutated }: Place): boolean {
  const above = selfAndAncestors(cursor);
  const depth = above.findIndex(({ node }) => node.type === 'LabeledStatement' && node.label.name === '$');
  if (depth < 0) return false;
  const declares = above[depth - 2]?.node.type === 'AssignmentExpression';
  if (declares && depth === 2) return true;
  const left = namesIn(mutated.nodes);
  // A variable that is given a constant has that value however often the statement runs.
  if (declares && depth === 3 && left.size === 0) return false;
  return [...namesIn([cursor.node])].some((name) => !left.has(name));
}

function namesIn(nodes: readonly Node[]): Set<string> {
  const names = nodes
    .flatMap((root) => descendants(root))
    .flatMap((node) => (node.type === 'Identifier' ? [node.name] : []));
  return new Set(names.filter((name) => name !== 'undefined'));
}
