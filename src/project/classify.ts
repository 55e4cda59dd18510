// Says whether a file is the app's own source, and if not, why it gets no mutants.

import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '../base/errors.js';
import type { SkippedFile } from './change.js';
import { type Role, roleByContent, roleByName } from './conventions.js';
import { globMatcher } from './globs.js';
import { holdsCode } from './html-files.js';
import { foldersAbove, isWithin, slashed } from './paths.js';
import type { Project } from './project.js';
import { suitePathsIn, suitePathsOf } from './runner-configs.js';
import { sourceKindOf } from './source-kinds.js';
import { linkedPackages } from './workspaces.js';

export interface AppFile {
  readonly path: string;
  readonly kind: 'app';
  readonly source: string;
}

export interface Classifier {
  /** Absolute folders that hold the app: the project's own, then the workspace packages that it depends on. */
  readonly roots: readonly string[];
  /** `path` is relative to the project. */
  classify(path: string): AppFile | SkippedFile;
}

const maxMebibytes = 16;

export async function createClassifier(project: Project): Promise<Classifier> {
  const { dir, config } = project;
  const roots = [dir, ...(await linkedPackages(project))];
  const suites = [config, ...(config.suites ?? [])];
  const isExcluded = globMatcher(config.exclude.map((glob) => glob.replace(`${dir}${sep}`, '')));
  const isJourney = globMatcher(suites.flatMap(({ journeys }) => journeys ?? []));
  const namedConfigs = suites.flatMap(({ args }) => configArguments(args)).map((path) => resolve(dir, path));
  const namedSuitePaths = namedConfigs.flatMap(suitePathsOf);
  const suitePaths = new Map<string, string[]>();

  function isInSuite(file: string, folders: readonly string[]): boolean {
    for (const folder of folders) if (!suitePaths.has(folder)) suitePaths.set(folder, suitePathsIn(folder));
    const paths = [...namedSuitePaths, ...folders.flatMap((folder) => suitePaths.get(folder) ?? [])];
    return paths.some((path) => isWithin(path, file) || path === file.replace(/\.\w+$/, ''));
  }

  function roleByPlace(path: string, file: string): Role | undefined {
    const root = roots.find((folder) => isWithin(folder, file));
    if (!root) return { kind: 'outside-project', reason: 'outside the project and the packages that it depends on' };
    if (/(^|\/)\.waylay\//.test(path)) return { kind: 'tooling', reason: "one of waylay's own files" };
    if (!sourceKindOf(path)) return { kind: 'not-source', reason: 'not JavaScript or TypeScript' };
    if (/(^|\/)node_modules\//.test(path)) return { kind: 'excluded', reason: 'an installed package' };
    if (isExcluded(path)) return { kind: 'excluded', reason: 'matches "exclude" in the config' };
    if (isJourney(path)) return { kind: 'journey', reason: 'matches "journeys" in the config' };
    if (namedConfigs.includes(file)) return { kind: 'tooling', reason: "the runner's config" };
    const folders = foldersAbove(file, root);
    const packages = folders.filter((folder) => folder === root || existsSync(join(folder, 'package.json')));
    const named = packages.map((folder) => roleByName(slashed(relative(folder, file)))).find(Boolean);
    if (named) return named;
    if (isInSuite(file, folders)) return { kind: 'journey', reason: "part of a test suite, by the runner's config" };
    return isTopFixture(file, root) ? { kind: 'journey', reason: 'part of a test suite' } : undefined;
  }

  return {
    roots,
    classify(path) {
      const file = resolve(dir, path);
      const found = roleByPlace(path, file) ?? readSource(file);
      if (typeof found !== 'string') return { path, ...found };
      if (sourceKindOf(path) === 'html' && !holdsCode(file, found))
        return { path, kind: 'not-source', reason: 'a page with no code' };
      return { path, ...(roleByContent(path, found) ?? { kind: 'app', source: found }) };
    },
  };
}

/** A top `fixtures` folder belongs to the suite if the app has a `src` folder of its own. */
function isTopFixture(file: string, root: string): boolean {
  const top = slashed(relative(root, dirname(file))).split('/')[0];
  return top === 'fixtures' && existsSync(join(root, 'src'));
}

function readSource(file: string): string | Role {
  const unreadable = (reason: string): Role => ({ kind: 'unreadable', reason });
  try {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) return unreadable('a symbolic link');
    if (!stats.isFile()) return { kind: 'not-source', reason: 'a folder or a submodule' };
    if (stats.size > maxMebibytes * 1024 ** 2) return unreadable(`larger than ${maxMebibytes} MiB`);
    const bytes = readFileSync(file);
    return isUtf8(bytes) ? bytes.toString() : unreadable('not UTF-8 text');
  } catch (error) {
    return unreadable(messageOf(error));
  }
}

function configArguments(args: readonly string[]): string[] {
  return args.flatMap((arg, index) =>
    arg === '--config' || arg === '-c' ? (args[index + 1] ?? []) : (arg.match(/^--config=(.+)/)?.[1] ?? []),
  );
}
