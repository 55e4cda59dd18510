// Finds the lines of the app that a scope takes in.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../errors.js';
import { findBase } from './base.js';
import type { Change, ChangedFile, Scope, SkippedFile } from './change.js';
import { type AppFile, createClassifier } from './classify.js';
import { isSourceName } from './conventions.js';
import { compareWith, type Difference, readBlobs } from './diff.js';
import { listFiles } from './git.js';
import { isWithin, projectPath, repositoryPath, resolveArgument } from './paths.js';
import type { Project } from './project.js';

export function refuseTwoScopes({ all, base }: Scope): void {
  if (all && base) throw new WaylayError('--all and --base cannot be used together.', 'Choose one.');
}

export async function findChange(project: Project, scope: Scope): Promise<Change> {
  refuseTwoScopes(scope);
  const named = (scope.paths ?? []).map((path) => resolveArgument(project, path));
  const base = scope.all ? undefined : await findBase(project.repository, scope.base);
  if (base) return { base, ...(await changedSince(project, base.commit, named)) };
  const files = await classifyAll(project, named);
  return { files: files.filter(isApp).map(wholeFile), skipped: files.filter(isSkipped) };
}

/** The app's sources that git tracks, or would if they were added. */
export async function listAppFiles(project: Project): Promise<string[]> {
  return (await classifyAll(project, [])).filter(isApp).map(({ path }) => path);
}

async function classifyAll(project: Project, named: readonly string[]): Promise<(AppFile | SkippedFile)[]> {
  const { roots, classify } = await createClassifier(project);
  const places = (named.length > 0 ? named : roots).map((path) => repositoryPath(project, path));
  const listed = (await listFiles(project.repository, 'all', places)).map((path) => join(project.repository, path));
  const present = listed.filter((file) => lstatSync(file, { throwIfNoEntry: false }));
  const ignored = named.filter((path) => !listed.some((file) => isWithin(path, file)));
  return [
    ...present.map((file) => classify(projectPath(project, file))),
    ...ignored.map(
      (path): SkippedFile => ({
        path: projectPath(project, path),
        kind: 'excluded',
        reason: 'git lists no file there',
      }),
    ),
  ].sort(byPath);
}

async function changedSince(project: Project, commit: string, named: readonly string[]): Promise<Change> {
  const { repository } = project;
  const [{ classify }, untracked] = await Promise.all([createClassifier(project), listFiles(repository, 'untracked')]);
  const isWanted = ({ path }: Difference) =>
    named.length === 0 || named.some((place) => isWithin(place, join(repository, path)));

  return compareWith(repository, commit, untracked.filter(isSourceName), async (comparison) => {
    const others = untracked
      .filter((path) => !isSourceName(path) && !isLeftByARun(path))
      .map((path): Difference => ({ path }));
    const changed = [...comparison.differences, ...others]
      .filter(isWanted)
      .map((difference) => ({ ...difference, file: classify(projectPath(project, difference.path)) }));
    const edited = changed.filter(({ file, before }) => isApp(file) && before);
    const [added, baseSources] = await Promise.all([
      comparison.addedLines(edited),
      readBlobs(
        repository,
        edited.flatMap(({ before }) => before?.blob ?? []),
      ),
    ]);
    const files = changed.flatMap(({ path, before, file }): ChangedFile[] => {
      if (!isApp(file)) return [];
      if (!before) return [wholeFile(file)];
      return [{ path: file.path, lines: added.get(path) ?? [], baseSource: baseSources.get(before.blob) }];
    });
    return {
      files: files.filter(({ lines }) => lines.length > 0).sort(byPath),
      skipped: changed
        .map(({ file }) => file)
        .filter(isSkipped)
        .sort(byPath),
    };
  });
}

/** What an earlier run wrote is no part of anybody's change. */
function isLeftByARun(path: string): boolean {
  return /(^|\/)\.waylay\/(\.gitignore$|ledger\/)/.test(path);
}

function wholeFile({ path, source }: AppFile): ChangedFile {
  const length = source === '' ? 0 : source.replace(/\n$/, '').split('\n').length;
  return { path, lines: Array.from({ length }, (_, index) => index + 1) };
}

function isApp(file: AppFile | SkippedFile): file is AppFile {
  return file.kind === 'app';
}

function isSkipped(file: AppFile | SkippedFile): file is SkippedFile {
  return file.kind !== 'app';
}

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}
