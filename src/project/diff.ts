// Compares the working tree with a commit. Git's plumbing does it, which the user's diff settings do not reach.
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { git, gitBytes } from './git.js';
import { addedLines } from './patch.js';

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

/**
 * Works on a scratch copy of the index. That lets git pair an `untracked` file with the one it was moved from, and
 * forget files that were only touched, while the user's own index stays as it is.
 */
export async function compareWith<T>(
  repository: string,
  commit: string,
  untracked: readonly string[],
  use: (comparison: Comparison) => Promise<T>,
): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), 'waylay-index-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index') };
  const settings = ['core.splitIndex=false', 'core.quotePath=false', `core.hooksPath=${scratch}`];
  const ask = async (args: readonly string[], input?: string) =>
    String(await gitBytes(repository, [...settings.flatMap((setting) => ['-c', setting]), ...args], { env, input }));
  const diff = ['diff-index', '--find-renames', '-l5000', '--ignore-submodules=dirty', '--diff-filter=d'];
  const patch = [...diff, '--patch', '--unified=0', '--text', '--ignore-cr-at-eol', '--no-prefix', commit, '--'];
  try {
    await copyIndex(repository, env.GIT_INDEX_FILE);
    // An entry that matches no file makes git read the working tree, and no object has to be written for it.
    const entries = untracked.map((path) => `100644 ${'1'.repeat(commit.length)}\t${path}\0`);
    if (entries.length > 0) await ask(['update-index', '-z', '--add', '--replace', '--index-info'], entries.join(''));
    await ask(['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh']);
    return await use({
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
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export async function readBlobs(repository: string, blobs: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (blobs.length === 0) return texts;
  const output = await gitBytes(repository, ['cat-file', '--batch=%(objectsize)'], { input: `${blobs.join('\n')}\n` });
  let offset = 0;
  for (const blob of blobs) {
    const start = output.indexOf('\n', offset) + 1;
    const size = Number(output.toString('utf8', offset, start));
    if (!Number.isNaN(size)) texts.set(blob, output.toString('utf8', start, start + size));
    offset = Number.isNaN(size) ? start : start + size + 1;
  }
  return texts;
}

async function copyIndex(repository: string, copy: string): Promise<void> {
  const index = resolve(repository, (await git(repository, 'rev-parse', '--git-path', 'index')).trimEnd());
  if (!existsSync(index)) return;
  copyFileSync(index, copy);
  // Git rereads files that are as young as the index. A younger copy would hide an edit made just after a commit.
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  utimesSync(copy, seconds, seconds);
}

function parseRaw(raw: string): Difference[] {
  const records = /:(\d+) \d+ (\w+) \w+ (?:R\d+\0([^\0]+)|[A-Z])\0([^\0]+)\0/g;
  return [...raw.matchAll(records)].map(([, mode = '', blob = '', from, path = '']) =>
    mode.startsWith('100') ? { path, before: { path: from ?? path, blob } } : { path },
  );
}
