// Turns proved assertions into a patch, or writes them into the journeys.
import { accessSync, constants, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import writeFileAtomic from 'write-file-atomic';
import { groupBy } from '../base/collections.js';
import { messageOf, WaylayError } from '../base/errors.js';
import { linesOf, printable } from '../base/text.js';
import type { Suggestion } from '../model/suggestion.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { hashOf } from '../twin/file-hash.js';
import { refuseChanged } from './journey-files.js';
import type { Kill } from './prover.js';
import { withAdded } from './writing/added-lines.js';

export function suggestionOf({ candidate: { file, added }, journey }: Kill): Suggestion {
  const lines = linesOf(file.source);
  const placed = added.map(({ offset, text }) => ({ at: file.lines.lineAt(offset) - 1, own: linesOf(text) }));
  const diff = placed.flatMap(({ at, own }, index) => [
    ...lines.slice(placed[index - 1]?.at ?? at - 1, at).map((line) => ` ${line}`),
    ...own.map((line) => `+${line}`),
  ]);
  const line = (placed[0]?.at ?? 0) + diff.length - 1;
  return { journey, file: file.path, fileHash: hashOf(file.source), line, added, diff };
}

interface Change {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** Throws if a file is not the one that its assertions were proved in. */
function changesOf(project: Project, suggestions: readonly Suggestion[]): Change[] {
  refuseChanged(
    project,
    suggestions.map(({ file, fileHash }) => [file, fileHash]),
  );
  const byFile = [...groupBy(suggestions, ({ file }) => file)].sort(([a], [b]) => (a < b ? -1 : 1));
  return byFile.map(([path, own]) => {
    const before = readFileSync(join(project.dir, path), 'utf8');
    return {
      path,
      before,
      after: withAdded(
        before,
        own.flatMap(({ added }) => added),
      ),
    };
  });
}

/** It is in git's own form, with paths from the top of the repository, so that it applies there and in the project. */
export function patchOf(project: Project, suggestions: readonly Suggestion[]): string {
  const patches = changesOf(project, suggestions).map(({ path, before, after }) => {
    const name = repositoryPath(project, path);
    const patch = structuredPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, { context: 3 });
    return formatPatch({ ...patch, isGit: true });
  });
  return patches.join('');
}

/** Each file is replaced in one step. If one cannot be, those before it are put back. */
export function writeInto(project: Project, suggestions: readonly Suggestion[]): void {
  const written: Change[] = [];
  for (const change of changesOf(project, suggestions)) {
    try {
      // A rename would replace a file that its owner has made read-only.
      accessSync(join(project.dir, change.path), constants.W_OK);
      writeFileAtomic.sync(join(project.dir, change.path), change.after);
      written.push(change);
    } catch (error) {
      for (const { path, before } of written) writeFileAtomic.sync(join(project.dir, path), before);
      throw new WaylayError(
        `${printable(change.path)} cannot be written: ${messageOf(error)}. No journey was edited.`,
        'Make it and its folder writable, and run `npx waylay suggest --write` again.',
      );
    }
  }
}
