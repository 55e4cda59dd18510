// Reads and writes the files under `.waylay/`. Every path here is relative to that folder, with `/`.
import { accessSync, constants, lstatSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import glob from 'fast-glob';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, WaylayError } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { type Format, parseVersioned } from './format.js';
import { type Project, waylayPath } from './project.js';

export type { Format };

type Folder = Pick<Project, 'dir'>;

const gitignore = `# Commit the rest of this folder.
/out/
/cache/
# What a write leaves behind if its process is killed.
*.json.[0-9]*
*.yaml.[0-9]*
`;

/** Makes `.waylay/` with `out/`, `cache/` and a `.gitignore`, and checks that they can be written to. */
export function ensureWaylayFolder(project: Folder): void {
  for (const folder of ['', 'out', 'cache']) {
    try {
      ensureWritableFolder(waylayPath(project, folder));
    } catch (error) {
      throw cannotWrite(folder, error);
    }
  }
  const file = waylayPath(project, '.gitignore');
  try {
    const found = lstatSync(file, { throwIfNoEntry: false });
    if (!found || (found.isFile() && found.size === 0)) writeFileAtomic.sync(file, gitignore);
  } catch (error) {
    throw cannotWrite('.gitignore', error);
  }
}

/** One level at a time: a recursive `mkdir` reports a read-only or full disk as ENOENT. */
function ensureWritableFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    accessSync(folder, constants.W_OK);
  }
}

/** The JSON files in a folder and beneath it, sorted. */
export function listStored(project: Folder, folder: string): string[] {
  try {
    const found = glob.sync('**/*.json', { cwd: waylayPath(project, folder), followSymbolicLinks: false });
    return found.map((path) => `${folder}/${path}`).sort();
  } catch (error) {
    throw cannotRead(folder, error);
  }
}

/** Undefined if there is no such file. One that is damaged, or of a newer version, is an error. */
export function readStored<T>(project: Folder, path: string, format: Format<T>): T | undefined {
  const text = readText(project, path, format.maxMiB ?? 1);
  return text === undefined ? undefined : parseVersioned(`.waylay/${path}`, text, format);
}

/** A damaged file in `cache/` is as good as none: it only ever saves time. */
export function readCached<T>(project: Folder, path: `cache/${string}`, format: Format<T>): T | undefined {
  try {
    return readStored(project, path, format);
  } catch {
    return undefined;
  }
}

/** Writes `value` with its format's version, unless the file already says the same. Never replaces a file that it cannot read. */
export async function writeStored<T extends object>(
  project: Folder,
  path: string,
  format: Format<T>,
  value: T,
): Promise<void> {
  const text = `${JSON.stringify({ version: format.version, ...value }, null, 2)}\n`;
  const maxMiB = format.maxMiB ?? 1;
  if (Buffer.byteLength(text) > maxMiB * 1024 ** 2) throw cannotWrite(path, `it would be larger than ${maxMiB} MiB`);
  const wanted = parseVersioned(`.waylay/${path}`, text, format);
  if (!isDeepStrictEqual(readStored(project, path, format), wanted)) await writeText(project, path, text);
}

/** Replaces a file in one step, so that a reader sees all of the old text or all of the new. */
export async function writeText(project: Folder, path: string, text: string): Promise<void> {
  ensureWaylayFolder(project);
  const file = waylayPath(project, path);
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error('it is a link to another file');
    await writeFileAtomic(file, text);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export function removeStored(project: Folder, path: string): void {
  try {
    rmSync(waylayPath(project, path), { force: true });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Undefined if there is no such file. */
export function readText(project: Folder, path: string, maxMiB = 1): string | undefined {
  const file = waylayPath(project, path);
  try {
    if (statSync(file).size > maxMiB * 1024 ** 2) throw new Error(`it is larger than ${maxMiB} MiB`);
    return readTextFile(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw cannotRead(path, error);
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function cannotRead(path: string, error: unknown): WaylayError {
  return new WaylayError(`.waylay/${path} cannot be read: ${messageOf(error)}.`, 'Correct it, or move it away.');
}

const writable =
  'waylay keeps its reports there. Make the project writable, or run waylay in a copy of it that you may write to.';
const writeFaults: Readonly<Record<string, readonly [cause: string, remedy: string]>> = {
  EROFS: ['the project is on a read-only file system (EROFS)', writable],
  EACCES: ['it is read-only for this user (EACCES: permission denied)', writable],
  EPERM: ['it is read-only for this user (EPERM: operation not permitted)', writable],
  ENOSPC: ["the project's disk is full (ENOSPC)", 'Free some space on it, and run waylay again.'],
  EDQUOT: ["your quota on the project's disk is used up (EDQUOT)", 'Free some space on it, and run waylay again.'],
};

function cannotWrite(path: string, error: unknown): WaylayError {
  const [cause, remedy] = writeFaults[codeOf(error) ?? ''] ?? [
    messageOf(error),
    'Check that .waylay is a folder that you may write to, with nothing in the way and room on its disk.',
  ];
  return new WaylayError(`.waylay/${path} cannot be written: ${cause}.`, remedy);
}
