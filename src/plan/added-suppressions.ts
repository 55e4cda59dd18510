// Finds the suppressions that a change adds itself, since a change that hides its own lines deserves a second look.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isIgnoreComment } from '../arid/ignore-comments.js';
import type { Rule } from '../arid/rule.js';
import { parseRules } from '../arid/rule-files.js';
import { WaylayError } from '../base/errors.js';
import { capped, count, oneLine, printable } from '../base/text.js';
import { markFormat } from '../marks/mark.js';
import { readMarks } from '../marks/marks.js';
import type { Plan, PlannedFile } from '../model/mutant.js';
import { configNames, findConfig } from '../project/config.js';
import { readBlobs } from '../project/diff.js';
import { parseVersioned } from '../project/format.js';
import { git } from '../project/git.js';
import type { Project } from '../project/project.js';
import { parseSource } from '../syntax/parse.js';

/** Texts at the merge base, by path. */
type Earlier = ReadonlyMap<string, string>;

/** One warning for each kind of suppression. */
export async function addedSuppressions(
  project: Project,
  { base, files }: Pick<Plan, 'base' | 'files'>,
  active: readonly Rule[],
): Promise<string[]> {
  if (!base) return [];
  const at = (...paths: string[]) => textsAt(project, base.commit, paths);
  const added = {
    comments: files.flatMap((file) => addedComments(file, active)),
    rules: addedRules(active, await at('.waylay/suppressions'), files),
    marks: addedMarks(project, await at('.waylay/marks')),
    'the config': addedSettings(project, await at(...configNames), active),
  };
  return Object.entries(added)
    .filter(([, items]) => items.length > 0)
    .map(([how, items]) => `This change adds suppressions itself, by ${how}: ${capped(items, 5, String).join('; ')}.`);
}

async function textsAt({ dir }: Project, commit: string, paths: readonly string[]): Promise<Earlier> {
  const tree = await git(dir, 'ls-tree', '-r', '-z', commit, '--', ...paths);
  const entries = [...tree.matchAll(/blob (\w+)\t([^\0]+)/g)].map(([, blob = '', path = '']) => ({ blob, path }));
  const texts = await readBlobs(
    dir,
    entries.map(({ blob }) => blob),
  );
  return new Map(entries.map(({ blob, path }) => [path, texts.get(blob) ?? '']));
}

/** Ignore comments, and headers such as `@generated` that take lines of this change. */
function addedComments({ path, source, lines, suppressed }: PlannedFile, rules: readonly Rule[]): string[] {
  const headers = rules
    .filter(({ id }) => suppressed.some(({ rule }) => rule === id))
    .flatMap(({ pattern }) => pattern.flatMap(({ header }) => (header ? new RegExp(header, 'im') : [])));
  if (headers.length === 0 && !/waylay-ignore|stryker disable/i.test(source)) return [];
  const changed = new Set(lines.map(({ line }) => line));
  return parseSource(path, source)
    .scripts.flatMap(({ ast }) => ast.comments ?? [])
    .filter(({ loc }) => changed.has(loc?.start.line ?? 0))
    .filter(({ value }) => isIgnoreComment(value) || headers.some((header) => header.test(value)))
    .map(({ loc, value }) => `${printable(path)}:${loc?.start.line} (${oneLine(value, 50)})`);
}

function addedRules(rules: readonly Rule[], earlier: Earlier, files: Plan['files']): string[] {
  const before = [...earlier].flatMap(([path, text]) => ifReadable(() => parseRules(path, text)) ?? []);
  const reachOf = ({ pattern, paths, exceptFilesWith, operators }: Rule) => [
    pattern,
    paths,
    exceptFilesWith,
    operators,
  ];
  const taken = files.flatMap(({ suppressed }) => suppressed);
  return rules
    .filter(
      (rule) => rule.source !== 'built-in' && !before.some((old) => isDeepStrictEqual(reachOf(old), reachOf(rule))),
    )
    .map(({ id, file }) => {
      const lines = count(taken.filter(({ rule }) => rule === id).length, 'changed line');
      return `${id} in ${printable(file)}, which takes ${lines}`;
    });
}

function addedMarks(project: Project, earlier: Earlier): string[] {
  const before = [...earlier].flatMap(([path, text]) => ifReadable(() => parseVersioned(path, text, markFormat)) ?? []);
  const marks = readMarks(project);
  const [then, now] = [before, marks].map((all) => new Map(all.map(({ mutant, word }) => [mutant.id, word])));
  return [
    ...marks
      .filter(({ mutant, word }) => word === 'unproductive' && then?.get(mutant.id) !== word)
      .map(({ mutant, github }) => {
        return `${mutant.id} in ${printable(mutant.file)} is marked unproductive${github ? ` by ${oneLine(github.by)}` : ''}`;
      }),
    ...before
      .filter(({ mutant, word }) => word === 'productive' && !now?.has(mutant.id))
      .map(({ mutant }) => `${mutant.id} in ${printable(mutant.file)} loses its productive mark`),
  ];
}

/** The base's config may be a program, which is not run. So a glob is new if that config's text does not quote it. */
function addedSettings({ dir, config }: Project, configs: Earlier, rules: readonly Rule[]): string[] {
  const name = findConfig(dir);
  const earlier = [...configs.values()].join('\n');
  if (name && readFileSync(join(dir, name), 'utf8').replaceAll('\r', '') === earlier.replaceAll('\r', '')) return [];
  const isNew = (glob: string) => ![`'`, '"', '`'].some((quote) => earlier.includes(quote + glob + quote));
  const journeys = [config, ...(config.suites ?? [])].flatMap((suite) => suite.journeys ?? []);
  const wereOff = earlier.match(/^[^/\n]*disableRules['"]?\s*:\s*\[([^\]]*)/m)?.[1]?.match(/[\w@./-]+/g) ?? [];
  return [
    ...config.exclude.filter(isNew).map((glob) => `"exclude" gains ${oneLine(glob)}`),
    ...journeys.filter(isNew).map((glob) => `"journeys" gains ${oneLine(glob)}`),
    ...wereOff
      .filter((name) => rules.some(({ id }) => `${id}/`.startsWith(`${name}/`)))
      .map((name) => `"disableRules" loses ${name}`),
  ];
}

/** A file that was damaged at the base suppressed nothing there. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof WaylayError) return undefined;
    throw error;
  }
}
