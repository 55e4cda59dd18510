// Compares the working tree with a commit. Git's plumbing does it, which the user's diff settings do not reach.
import { parsePatch } from 'diff';
import { decodeText } from '../base/files.js';
import { gitBytes } from './git.js';
import { withScratchIndex } from './scratch-index.js';

/** A file that is new or differs. Paths are relative to the repository. */
export interface Difference {
  readonly path: string;
  /** What it was at the base, under this name or another. */
  readonly before?: { readonly path: string; readonly blob: string };
}

export interface Comparison {
  readonly differences: readonly Difference[];
  addedLines(differences: readonly Difference[]): Promise<Map<string, number[]>>;
}

/** Few enough paths for one command line on any system. */
const filesPerCall = 50;

/** The `untracked` files take part, so that git can pair one with the file that it was moved from. */
export function compareWith<T>(
  repository: string,
  commit: string,
  untracked: readonly string[],
  use: (comparison: Comparison) => Promise<T>,
): Promise<T> {
  const diff = ['diff-index', '--find-renames', '-l5000', '--ignore-submodules=dirty', '--diff-filter=d'];
  const patch = [...diff, '--patch', '--unified=0', '--text', '--ignore-cr-at-eol', commit, '--'];
  return withScratchIndex(repository, async (ask) => {
    // An entry that matches no file makes git read the working tree, and no object has to be written for it.
    const entries = untracked.map((path) => `100644 ${'1'.repeat(commit.length)}\t${path}\0`);
    if (entries.length > 0) await ask(['update-index', '-z', '--add', '--replace', '--index-info'], entries.join(''));
    return use({
      differences: parseRaw(await ask([...diff, '--raw', '-z', commit, '--'])),
      async addedLines(differences) {
        const lines = new Map<string, number[]>();
        for (let start = 0; start < differences.length; start += filesPerCall) {
          const paths = differences
            .slice(start, start + filesPerCall)
            .flatMap(({ path, before }) => [path, before?.path ?? path]);
          for (const [path, added] of addedLines(await ask([...patch, ...new Set(paths)]))) lines.set(path, added);
        }
        return lines;
      },
    });
  });
}

/** The tracked files that were added, edited or deleted since a commit. Relative to the repository. */
export function pathsChangedSince(repository: string, commit: string): Promise<string[]> {
  return withScratchIndex(repository, async (ask) =>
    (await ask(['diff-index', '--name-only', '-z', commit, '--'])).split('\0').filter(Boolean),
  );
}

/** The texts by hash, decoded as `readTextFile` decodes a file. */
export async function readBlobs(repository: string, blobs: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (blobs.length === 0) return texts;
  const output = await gitBytes(repository, ['cat-file', '--batch=%(objectsize)'], { input: `${blobs.join('\n')}\n` });
  let offset = 0;
  for (const blob of blobs) {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('utf8', offset, start));
    if (!Number.isNaN(size)) texts.set(blob, decodeText(output.subarray(start, start + size)));
    offset = Number.isNaN(size) ? start : start + size + 1;
  }
  return texts;
}

/** The patch has no lines of context, so every line of a hunk's new side is an added one. */
function addedLines(patch: string): [path: string, lines: number[]][] {
  return parsePatch(patch).map(({ newFileName = '', hunks }) => [
    newFileName.replace(/^b\//, ''),
    hunks.flatMap(({ newStart, newLines }) => Array.from({ length: newLines }, (_, index) => newStart + index)),
  ]);
}

function parseRaw(raw: string): Difference[] {
  const records = /:(\d+) \d+ (\w+) \w+ (?:R\d+\0([^\0]+)|[A-Z])\0([^\0]+)\0/g;
  return [...raw.matchAll(records)].map(([, mode = '', blob = '', from, path = '']) =>
    mode.startsWith('100') ? { path, before: { path: from ?? path, blob } } : { path },
  );
}
