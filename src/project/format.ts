// Parses the text of a versioned JSON file, and says on which line a damaged one goes wrong.
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { z } from 'zod';
import { WaylayError } from '../errors.js';

export interface Format<T> {
  /** The file's `version` key. */
  readonly version: number;
  /** The rest of the file. */
  readonly schema: z.ZodType<T>;
  /** The largest file that is read. Default: 1. */
  readonly maxMiB?: number;
  /** What to do about a damaged file. */
  readonly remedy?: string;
}

interface Fault {
  readonly offset: number;
  readonly cause: string;
}

/** `name` is the file's name in errors. */
export function parseVersioned<T>(name: string, textWithMark: string, format: Format<T>): T {
  const text = textWithMark.replace(/^\uFEFF/, '');
  const refuse = ({ offset, cause }: Fault, remedy = format.remedy ?? 'Correct the file, or restore it from git.') =>
    new WaylayError(`${name}:${text.slice(0, offset).split('\n').length}: ${cause}.`, remedy);

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refuse(syntaxFault(text));
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw refuse({ offset: 0, cause: 'this is not a JSON object' });
  }
  const { version, ...rest } = value as Record<string, unknown>;
  if (version !== format.version) {
    const offset = offsetOf(text, ['version']);
    if (typeof version === 'number' && version > format.version) {
      const cause = `its format is version ${version}, and this waylay reads version ${format.version}`;
      throw refuse({ offset, cause }, 'Upgrade waylay.');
    }
    throw refuse({ offset, cause: `"version" must be ${format.version}` });
  }
  const result = format.schema.safeParse(rest);
  if (result.success) return result.data;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const subject = path.length > 0 ? JSON.stringify(path.join('.')) : 'the file';
  throw refuse({ offset: offsetOf(text, path), cause: `${subject} is not valid. ${issue.message}` });
}

/** `JSON.parse` gives no place for most faults, so a second parser finds it. */
function syntaxFault(text: string): Fault {
  const conflict = text.search(/^<{7}/m);
  if (conflict >= 0) return { offset: conflict, cause: 'it holds an unresolved merge conflict' };
  const errors: ParseError[] = [];
  treeOf(text, errors);
  const [first] = errors;
  if (!first) return { offset: 0, cause: 'this is not valid JSON' };
  const words = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  return { offset: first.offset, cause: `this is not valid JSON: ${words.toLowerCase()}` };
}

/** Where the value at `path` starts or, if it is missing, the nearest one around it. */
function offsetOf(text: string, path: readonly PropertyKey[]): number {
  const tree = treeOf(text);
  const keys = path.map((key) => (typeof key === 'number' ? key : String(key)));
  for (let depth = keys.length; tree && depth > 0; depth--) {
    const node = findNodeAtLocation(tree, keys.slice(0, depth));
    if (node) return node.offset;
  }
  return 0;
}

function treeOf(text: string, errors: ParseError[] = []): ReturnType<typeof parseTree> {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch {
    // Nested too deeply for a recursive parser: the fault is then reported on the first line.
    return undefined;
  }
}
