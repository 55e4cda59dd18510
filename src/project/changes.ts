// Finds the lines of the app that a scope takes in.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { findBase } from './base.js';
import type { Change, ChangedFile, Scope, SkippedFile } from './change.js';
import { type AppFile, type Classifier, createClassifier } from './classify.js';
import { compareWith, type Difference, readBlobs } from './diff.js';
import { listFiles } from './git.js';
import { isWithin, projectPath, repositoryPath, resolveArgument } from './paths.js';
import type { Project } from './project.js';
import { sourceKindOf } from './source-kinds.js';
import { refuseFilesNotCheckedOut } from './sparse.js';

export function refuseTwoScopes({ all, base }: Scope): void {
  if (all && base) throw new WaylayError('--all and --base cannot be used together.', 'Choose one.');
}

export async function findChange(project: Project, scope: Scope): Promise<Change> {
  refuseTwoScopes(scope);
  const named = (scope.paths ?? []).map((path) => resolveArgument(project, path));
  const base = scope.all ? undefined : await findBase(project.repository, scope.base);
  const classifier = await createClassifier(project);
  if (base) return { base, ...(await changedSince(project, classifier, base.commit, named)) };
  await refuseFilesNotCheckedOut(project, classifier, (path) => isNamed(project, named, path));
  return everyLine(project, classifier, named);
}

/** Every line that is on disk. For looking things up: what feeds a gate uses `findChange`. */
export async function readWholeProject(project: Project): Promise<Change> {
  return everyLine(project, await createClassifier(project), []);
}

/** The app's sources that git tracks, or would if they were added. */
export async function listAppFiles(project: Project): Promise<string[]> {
  return (await classifyAll(project, await createClassifier(project), [])).filter(isApp).map(({ path }) => path);
}

async function everyLine(project: Project, classifier: Classifier, named: readonly string[]): Promise<Change> {
  const files = await classifyAll(project, classifier, named);
  return { files: files.filter(isApp).map(wholeFile), skipped: files.filter(isSkipped) };
}

async function classifyAll(
  project: Project,
  { roots, classify }: Classifier,
  named: readonly string[],
): Promise<(AppFile | SkippedFile)[]> {
  const places = (named.length > 0 ? named : roots).map((path) => repositoryPath(project, path));
  const listed = (await listFiles(project.repository, 'all', places)).map((path) => join(project.repository, path));
  const present = listed.filter(
    (file) => !isWaylaysOwn(projectPath(project, file)) && lstatSync(file, { throwIfNoEntry: false }),
  );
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

async function changedSince(
  project: Project,
  classifier: Classifier,
  commit: string,
  named: readonly string[],
): Promise<Change> {
  const { repository } = project;
  const untracked = await listFiles(repository, 'untracked');
  return compareWith(repository, commit, untracked.filter(sourceKindOf), async (comparison) => {
    const others = untracked.filter((path) => !sourceKindOf(path)).map((path): Difference => ({ path }));
    const changed = [...comparison.differences, ...others]
      .filter(({ path }) => isNamed(project, named, path) && !isWaylaysOwn(path))
      .map((difference) => ({ ...difference, file: classifier.classify(projectPath(project, difference.path)) }));
    const paths = new Set(changed.map(({ path }) => path));
    await refuseFilesNotCheckedOut(project, classifier, (path) => paths.has(path));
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

/** `path` is relative to the repository. Where the user names no path, all are taken. */
function isNamed({ repository }: Project, named: readonly string[], path: string): boolean {
  return named.length === 0 || named.some((place) => isWithin(place, join(repository, path)));
}

/** The ledger, the marks and the rules are no part of the app, so they do not count as skipped either. */
function isWaylaysOwn(path: string): boolean {
  return /(^|\/)\.waylay\//.test(path);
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
