// The sources that waylay refuses to read.
import { type File, type Node, VISITOR_KEYS } from '@babel/types';

export const SOURCE_LIMITS = { characters: 2_000_000, nesting: 400 } as const;

/** The file has a syntax error or passes a limit. The message is the cause, with its line. */
export class UnreadableSource extends Error {
  override readonly name = 'UnreadableSource';
}

/** Every later walk of the tree is recursive, so this one is not. */
export function refuseDeepNesting(ast: File): void {
  let level: Node[] = [ast.program];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > SOURCE_LIMITS.nesting) {
      throw new UnreadableSource(
        `it nests deeper than ${SOURCE_LIMITS.nesting} levels on line ${level[0]?.loc?.start.line}`,
      );
    }
    level = level.flatMap(childrenOf);
  }
}

export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  // Every walk of a tree calls this for each node, and `flatMap` is several times slower.
  const children: Node[] = [];
  for (const key of VISITOR_KEYS[node.type] ?? []) {
    const field = fields[key];
    if (Array.isArray(field)) {
      for (const child of field) if (child) children.push(child);
    } else if (field) children.push(field);
  }
  return children;
}
