// Finds the line on which a JSON text goes wrong.
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { z } from 'zod';

export interface JsonFault {
  readonly line: number;
  readonly cause: string;
}

/** For a text that `JSON.parse` refuses. That gives no place for most faults, so a second parser finds it. */
export function syntaxFault(text: string): JsonFault {
  const conflict = text.search(/^<{7}/m);
  if (conflict >= 0) return { line: lineAt(text, conflict), cause: 'it holds an unresolved merge conflict' };
  const errors: ParseError[] = [];
  treeOf(text, errors);
  const [first] = errors;
  if (!first) return { line: 1, cause: 'this is not valid JSON' };
  const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  return { line: lineAt(text, first.offset), cause: `this is not valid JSON: ${words.toLowerCase()}` };
}

/** The keys that lead to the value that a schema refused. */
export function pathOfIssue(issue: z.core.$ZodIssue): PropertyKey[] {
  return issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
}

/** Where the value at `path` starts or, if it is missing, the nearest one around it. */
export function lineOfValue(text: string, path: readonly PropertyKey[]): number {
  const tree = treeOf(text);
  const keys = path.map((key) => (typeof key === 'number' ? key : String(key)));
  for (let depth = keys.length; tree && depth > 0; depth--) {
    const node = findNodeAtLocation(tree, keys.slice(0, depth));
    if (node) return lineAt(text, node.offset);
  }
  return 1;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function treeOf(text: string, errors: ParseError[] = []): ReturnType<typeof parseTree> {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch {
    // Nested too deeply for a recursive parser: the fault is then reported on the first line.
    return undefined;
  }
}
