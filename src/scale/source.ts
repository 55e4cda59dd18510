// Tells whether two machines hold the same source. Logs and results that lie about untracked make no difference.

import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathsChangedSince } from '../project/diff.js';
import { git, gitBytes, listFiles } from '../project/git.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';

/** Git's hash of each file as it is on disk, by its path in the repository. */
export type FileHashes = Readonly<Record<string, string>>;

const settingsFile = /(?:^|\/)(?:package|waylay\.config)\.json$/;
/** Runs write here. The rules and marks there bear only on the plan, which is compared by itself. */
const waylayFolder = /(?:^|\/)\.waylay\//;

export const waylayVersion: string = createRequire(import.meta.url)('waylay/package.json').version;

export async function fileHashesOf({ repository }: Pick<Project, 'repository'>): Promise<FileHashes> {
  const entries = (text: string): string[] => text.split('\0').filter(Boolean);
  const indexed = entries(await git(repository, 'ls-files', '-z', '--stage'));
  const hashes = new Map(indexed.map((line) => [line.slice(line.indexOf('\t') + 1), line.split(' ')[1] ?? '']));
  const touched = [
    ...(await pathsChangedSince(repository, 'HEAD')),
    ...entries(await git(repository, 'diff-files', '-z', '--name-only')),
    ...(await listFiles(repository, 'untracked')).filter((path) => isSourceName(path) || settingsFile.test(path)),
  ];
  const files = touched.filter((path) => {
    const found = lstatSync(join(repository, path), { throwIfNoEntry: false });
    if (!found) hashes.delete(path);
    return found?.isFile();
  });
  const input = files.map((path) => `${JSON.stringify(path)}\n`).join('');
  const fresh = String(await gitBytes(repository, ['hash-object', '--stdin-paths'], { input })).split('\n');
  for (const [index, path] of files.entries()) hashes.set(path, fresh[index] ?? '');
  return Object.fromEntries([...hashes].filter(([path]) => !waylayFolder.test(path)).sort());
}

/** One hash of all that could change what journeys do. A workflow cannot. */
export async function sourceDigestOf(project: Project): Promise<string> {
  return digestOf(Object.entries(await fileHashesOf(project)).filter(([path]) => !path.startsWith('.github/')));
}

/** The paths that one lacks, or holds with other contents. */
export function differences(a: FileHashes, b: FileHashes): string[] {
  return Object.keys({ ...a, ...b }).filter((path) => a[path] !== b[path]);
}

/** Where the project lies in its repository. */
export function folderOf({ repository, dir }: Project): string {
  return relative(repository, dir) || '.';
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}
