// Parses the text of a versioned JSON file, and says on which line a damaged one goes wrong.
import type { z } from 'zod';
import { WaylayError } from '../base/errors.js';
import { type JsonFault, lineOfValue, pathOfIssue, syntaxFault } from './json-faults.js';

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

/** `name` is the file's name in errors. */
export function parseVersioned<T>(name: string, text: string, format: Format<T>): T {
  const refuse = ({ line, cause }: JsonFault, remedy = format.remedy ?? 'Correct the file, or restore it from git.') =>
    new WaylayError(`${name}:${line}: ${cause}.`, remedy);

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refuse(syntaxFault(text));
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw refuse({ line: 1, cause: 'this is not a JSON object' });
  }
  const { version, ...rest } = value as Record<string, unknown>;
  if (version !== format.version) {
    const line = lineOfValue(text, ['version']);
    if (typeof version === 'number' && version > format.version) {
      const cause = `its format is version ${version}, and this waylay reads version ${format.version}`;
      throw refuse({ line, cause }, 'Upgrade waylay.');
    }
    throw refuse({ line, cause: `"version" must be ${format.version}` });
  }
  const result = format.schema.safeParse(rest);
  if (result.success) return result.data;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const path = pathOfIssue(issue);
  const subject = path.length > 0 ? JSON.stringify(path.join('.')) : 'the file';
  throw refuse({ line: lineOfValue(text, path), cause: `${subject} is not valid. ${issue.message}` });
}
