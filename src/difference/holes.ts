// Groups the survivors that are one hole in the journeys, so that a reviewer reads and marks them together.
import { basename } from 'node:path';
import * as t from '@babel/types';
import { groupBy } from '../base/collections.js';
import { type Cursor, cursorAt, selfAndAncestors } from '../instrument/cursor.js';
import type { JudgedMutant, ReportedFile } from '../model/report.js';
import type { Hole } from '../model/verdict.js';
import { isCall, isMember, nameOf, unwrapped } from '../syntax/code/syntax.js';
import { parseSource, scriptAt } from '../syntax/parse.js';

interface Survivor {
  readonly mutant: JudgedMutant;
  readonly source: string;
  /** The node that it changes, and then each above it. */
  readonly nodes: readonly Cursor[];
}

export function withHoles(files: readonly ReportedFile[]): ReportedFile[] {
  const survivors = files.flatMap(survivorsOf);
  const sharing = (keyOf: (one: Survivor) => unknown): Survivor[][] =>
    [...groupBy(survivors, keyOf)].flatMap(([key, same]) => (key ? [same] : []));
  const ties: [Hole['why'], Survivor[][]][] = [
    ['guard', sharing(guardOf)],
    ['function', emptiedWithCalls(survivors)],
    ['difference', sharing(differenceKey)],
  ];

  const holes = new Map<string, Hole>();
  for (const [why, groups] of ties) {
    for (const group of groups) {
      // One that is in a hole already stays there, and the rest join it. A chain of ties would make one hole of a file.
      const free = group.filter(({ mutant }) => !holes.has(mutant.id));
      const taken = group.map(({ mutant }) => holes.get(mutant.id)).find(Boolean);
      const hole = taken ?? (free[0] && free[1] && { id: free[0].mutant.id, why });
      if (hole) for (const { mutant } of free) holes.set(mutant.id, hole);
    }
  }
  const inHole = (mutant: JudgedMutant): JudgedMutant =>
    mutant.verdict.kind === 'survived'
      ? { ...mutant, verdict: { ...mutant.verdict, hole: holes.get(mutant.id) } }
      : mutant;
  return files.map((file) => ({ ...file, mutants: file.mutants.map(inHole) }));
}

function survivorsOf({ path, source, mutants }: ReportedFile): Survivor[] {
  const survived = mutants.filter(({ verdict }) => verdict.kind === 'survived');
  const parsed = survived.length > 0 ? parseSource(path, source) : undefined;
  return survived.map((mutant) => {
    // A removal takes the space round its statement with it.
    const start = mutant.range[0] + mutant.original.length - mutant.original.trimStart().length;
    const range = [start, start + mutant.original.trim().length] as const;
    const script = parsed && scriptAt(parsed, range);
    return { mutant, source, nodes: script ? selfAndAncestors(cursorAt({ node: script.ast.program }, range)) : [] };
  });
}

/**
 * The condition that it is in. Removing the `throw` or `return` that an `if` guards is like never taking that `if`, so
 * it counts too. A change to the value that is thrown or returned does not: that needs an assertion of its own.
 */
function guardOf({ nodes }: Survivor): t.Node | undefined {
  for (const [index, { node }] of nodes.entries()) {
    if (t.isFunction(node) && t.isBlockStatement(node.body)) return undefined;
    if (!t.isConditional(node)) continue;
    const part = nodes[index - 1]?.key ?? 'test';
    const [first] = t.isBlockStatement(node.consequent) ? node.consequent.body : [node.consequent];
    const onlyLeaves = t.isIfStatement(node) && !node.alternate && t.isCompletionStatement(first);
    const changed = nodes[0]?.node;
    if (part === 'test' || (onlyLeaves && (changed === first || changed === node.consequent))) return node;
  }
  return undefined;
}

function emptiedWithCalls(survivors: readonly Survivor[]): Survivor[][] {
  const removals = groupBy(survivors, (one) => nameOf(removedCall(one)));
  return [...groupBy(survivors, emptiedName)].flatMap(([name, emptied]) => {
    if (!name) return [];
    const callsOf = (one: Survivor): Survivor[] =>
      (removals.get(name) ?? []).filter((call) => {
        if (emptied.some(({ mutant }) => mutant.file === call.mutant.file)) return call.mutant.file === one.mutant.file;
        // In another file, the name must be imported from the function's, or be that of a method which no other has.
        const module = basename(one.mutant.file).replace(/\..*/, '');
        const isImported = [...call.source.matchAll(/['"][.@~#][^'"]*?([\w-]+)(?:\.\w+)?['"]/g)].some(
          ([, from]) => from === module,
        );
        return (
          isImported || (emptied.length === 1 && isMember(removedCall(call)?.callee) && t.isMethod(one.nodes[1]?.node))
        );
      });
    return emptied.map((one) => [one, ...callsOf(one)]);
  });
}

/** The name of the function that it empties, or whose only statement it removes. */
function emptiedName({ mutant, nodes }: Survivor): string {
  const isLone =
    mutant.operator === 'remove-statement' && t.isBlockStatement(nodes[1]?.node) && nodes[1].node.body.length === 1;
  if (mutant.operator !== 'empty-block' && !isLone) return '';
  const [owner, holder] = nodes.slice(isLone ? 2 : 1).map(({ node }) => node);
  if (!t.isFunction(owner)) return '';
  if (t.isMethod(owner)) return nameOf(owner);
  if (t.isFunctionDeclaration(owner)) return nameOf(owner.id);
  // A callback has no name: the call that takes it is no call to it.
  return nameOf(t.isVariableDeclarator(holder) ? holder.id : t.isProperty(holder) ? holder : undefined);
}

function removedCall({ mutant, nodes }: Survivor): t.CallExpression | t.OptionalCallExpression | undefined {
  const statement = nodes.map(({ node }) => node).find((node) => t.isStatement(node));
  const effect =
    mutant.operator === 'remove-statement' && t.isExpressionStatement(statement) && unwrapped(statement.expression);
  return effect && isCall(effect) ? effect : undefined;
}

/** One assertion would kill all that change the same value at the same place. */
function differenceKey({ mutant: { verdict } }: Survivor): string | undefined {
  const found = verdict.kind === 'survived' ? verdict.difference : undefined;
  return (
    found &&
    JSON.stringify([found.journey, found.step, found.where, found.subject, found.path, found.without ?? [found.with]])
  );
}
