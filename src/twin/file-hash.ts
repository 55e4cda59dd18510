// Hashes files as they are copied, so that a large one never keeps Ctrl-C or the budget waiting.
import { createHash } from 'node:crypto';
import { constants, copyFileSync, createReadStream, readFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';

/** Below this size, waiting for a file costs more than reading it. */
const smallBytes = 1024 ** 2;

export function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('base64url');
}

/** False too for a file that is gone, or cannot be read. */
export function hasHash(file: string, hash: string): boolean {
  try {
    return hashOf(readFileSync(file)) === hash;
  } catch {
    return false;
  }
}

export async function copyAndHash(from: string, to: string, size: number): Promise<string> {
  if (size < smallBytes) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    return hashOf(readFileSync(to));
  }
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(to, { highWaterMark: smallBytes })) hash.update(chunk);
  return hash.digest('base64url');
}
