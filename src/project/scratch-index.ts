// Asks git about the working tree through a copy of the index, so that the user's own stays as it is.
import { copyFileSync, existsSync, lstatSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { makeTempFolder } from '../base/temp-folder.js';
import { git, gitBytes } from './git.js';

export type AskGit = (args: readonly string[], input?: string) => Promise<string>;

/** In the copy, git forgets files that were only touched, and looks at those that the user told it to overlook. */
export async function withScratchIndex<T>(repository: string, use: (ask: AskGit) => Promise<T>): Promise<T> {
  const scratch = makeTempFolder('waylay-index-');
  const env = { GIT_INDEX_FILE: join(scratch, 'index') };
  const off = ['splitIndex', 'ignoreStat', 'fsmonitor', 'sparseCheckout'].map((name) => `core.${name}=false`);
  const settings = [...off, 'core.quotePath=true', `core.hooksPath=${scratch}`].flatMap((one) => ['-c', one]);
  const ask: AskGit = async (args, input) => String(await gitBytes(repository, [...settings, ...args], { env, input }));
  try {
    await copyIndex(repository, env.GIT_INDEX_FILE);
    const { assumed, skipped } = await flaggedFiles(repository);
    const present = skipped.filter((path) => isOnDisk(repository, path));
    for (const [flag, paths] of Object.entries({ '--no-assume-unchanged': assumed, '--no-skip-worktree': present })) {
      if (paths.length > 0) await ask(['update-index', flag, '-z', '--stdin'], paths.join('\0'));
    }
    await ask(['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh']);
    return await use(ask);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The tracked files that a sparse checkout leaves off the disk. Relative to the repository. */
export async function filesNotCheckedOut(repository: string): Promise<string[]> {
  return (await flaggedFiles(repository)).skipped.filter((path) => !isOnDisk(repository, path));
}

/** `ls-files -v` tags a skip-worktree file with S, and writes the tag of an assume-unchanged one in lower case. */
async function flaggedFiles(repository: string): Promise<Record<'assumed' | 'skipped', string[]>> {
  const entries = (await git(repository, 'ls-files', '-v', '-z')).split('\0');
  const tagged = (tag: RegExp) => entries.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
  return { assumed: tagged(/^[hs]/), skipped: tagged(/^s/i) };
}

function isOnDisk(repository: string, path: string): boolean {
  return lstatSync(join(repository, path), { throwIfNoEntry: false }) !== undefined;
}

async function copyIndex(repository: string, copy: string): Promise<void> {
  const index = resolve(repository, (await git(repository, 'rev-parse', '--git-path', 'index')).trimEnd());
  if (!existsSync(index)) return;
  copyFileSync(index, copy);
  // Git rereads files that are as young as the index. A younger copy would hide an edit made just after a commit.
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  utimesSync(copy, seconds, seconds);
}
