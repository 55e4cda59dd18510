// Reads rule files, and says where a damaged one is wrong.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { messageOf, WaylayError } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { slashed } from '../project/paths.js';
import { type Project, waylayPath } from '../project/project.js';
import { closest } from '../project/spelling.js';
import { type Rule, ruleFileKeys, ruleFileSchema } from './rule.js';

const maxBytes = 1024 * 1024;
const seeTheDocs = 'Correct the file; docs/rules.md describes its format.';

let builtIn: readonly Rule[] | undefined;

export function builtInRules(): readonly Rule[] {
  // The compiled file lies one folder deeper than its source.
  const folders = ['../../suppressions', '../../../suppressions'].map((path) =>
    fileURLToPath(new URL(path, import.meta.url)),
  );
  builtIn ??= readFolder(folders.find(existsSync) as string, 'suppressions').map((rule) => ({
    ...rule,
    source: 'built-in',
  }));
  return builtIn;
}

export function projectRules(project: Pick<Project, 'dir'>): Rule[] {
  const folder = waylayPath(project, 'suppressions');
  return existsSync(folder) ? readFolder(folder, '.waylay/suppressions') : [];
}

function readFolder(folder: string, shownAs: string): Rule[] {
  const names = readOrRefuse(shownAs, () => readdirSync(folder, { recursive: true, encoding: 'utf8' })).map(slashed);
  return names
    .filter((name) => /(^|\/)[^./][^/]*\.(ya?ml|json)$/i.test(name))
    .sort()
    .flatMap((name) => {
      const file = `${shownAs}/${name}`;
      return parseRules(
        file,
        readOrRefuse(file, () => readSmallFile(join(folder, name))),
      );
    });
}

function readSmallFile(path: string): string {
  if (statSync(path).size > maxBytes) throw new Error('it is larger than 1 MiB');
  return readTextFile(path);
}

function readOrRefuse<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new WaylayError(`${file} cannot be read: ${messageOf(error)}.`, seeTheDocs);
  }
}

export function parseRules(file: string, text: string): Rule[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const lineOf = (path: readonly PropertyKey[]) => lineAt(offsetOf(document.contents, path));

  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0)
    throw new WaylayError(`${file}:${lineAt(conflict)}: a merge conflict is unresolved.`, 'Resolve it.');
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new WaylayError(`${file}:${lineAt(error.pos[0])}: ${error.message}.`, seeTheDocs);

  const result = ruleFileSchema.safeParse(
    readOrRefuse(file, () => document.toJS()),
    { reportInput: true },
  );
  if (result.success) {
    return result.data.rules.map((rule, index) => {
      return { ...rule, source: rule.marks.length > 0 ? 'learned' : 'project', file, line: lineOf(['rules', index]) };
    });
  }
  const { path, cause, remedy } = describe(result.error.issues);
  throw new WaylayError(`${file}:${lineOf(path)}: ${cause}.`, remedy ?? seeTheDocs);
}

/** A misspelt key explains the other complaints, so it comes first, unless the whole format is another. */
function describe(issues: readonly z.core.$ZodIssue[]): { path: PropertyKey[]; cause: string; remedy?: string } {
  const otherFormat = issues.find(({ path, input }) => path[0] === 'version' && input !== undefined);
  const issue =
    otherFormat ?? issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys as [string];
    const meant = closest(key, ruleFileKeys);
    const remedy = meant && meant !== key ? `Did you mean "${meant}"?` : undefined;
    return { path: [...issue.path, key], cause: `"${key}" is not a key here`, remedy };
  }
  const key = issue.path.findLast((step) => typeof step === 'string');
  if (!key) return { path: [], cause: 'the file must hold "version" and "rules"' };
  return {
    path: issue.path,
    cause: issue.input === undefined ? `"${key}" is missing` : `"${key}" is not valid: ${issue.message}`,
  };
}

/** As far along `path` as the document goes. One item may stand where the path expects a list. */
function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[]): number {
  const here = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  if (typeof step === 'number') return offsetOf(isSeq(node) ? node.items[step] : node, rest);
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
  if (!pair) return here;
  return rest.length > 0 ? offsetOf(pair.value, rest) : offsetOf(pair.key, []);
}
