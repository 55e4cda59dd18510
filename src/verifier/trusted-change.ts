// The change as a trusted verifier sees it: the app's lines alone, and no comment of its own that takes them out.
import { readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { diffLines } from 'diff';
import type { Change, ChangedFile, Scope } from '../project/change.js';
import { findChange } from '../project/changes.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { Part } from './files.js';
import { textIn } from './tree.js';
import type { Trust } from './trust.js';

const regionEnd = /waylay-ignore-end|stryker restore/gi;

export async function findTrustedChange(
  userProject: Pick<Project, 'dir'>,
  trust: Trust,
  scope: Scope,
): Promise<Change> {
  const { project, base } = trust;
  const paths = scope.paths?.map((path) => (isAbsolute(path) ? relative(userProject.dir, path) : path));
  const change = withoutVerifier(project, await findChange(project, { all: !base, base: base?.commit, paths }), trust);
  const ofApp = change.files.filter(({ path }) => trust.partOf(repositoryPath(project, path)) === 'app');
  const files = ofApp.map((file): ChangedFile => {
    const source = readFileSync(join(project.dir, file.path), 'utf8');
    const earlier = base ? (file.baseSource ?? '') : textIn(trust.tree, repositoryPath(project, file.path));
    // Without its end, an old comment would reach further than it did.
    const isOpened = (source.match(regionEnd)?.length ?? 0) < (earlier.match(regionEnd)?.length ?? 0);
    const added = isOpened ? addedLines('', source) : base ? file.lines : addedLines(earlier, source);
    return { ...file, linesThatIgnoreComments: new Set(added) };
  });
  return { ...change, base, files };
}

/** Hides the names of the verifier's files. The lines to mutate stay the same, and so do the score and the gates. */
export function withoutVerifier(project: Project, change: Change, parts: { partOf(path: string): Part }): Change {
  return {
    ...change,
    skipped: change.skipped.filter(({ path }) => parts.partOf(repositoryPath(project, path)) === 'app'),
  };
}

function addedLines(earlier: string, now: string): number[] {
  let line = 0;
  return diffLines(earlier, now, { stripTrailingCr: true }).flatMap(({ added, removed, count }) => {
    const lines = removed ? [] : Array.from({ length: count }, () => ++line);
    return added ? lines : [];
  });
}
