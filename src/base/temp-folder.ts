// Makes temp folders, and notices a full disk, which makes apps and runners fail in ways that look like anything else, or wait for ever.
import { mkdtempSync, realpathSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ExitStatus, messageOf, WaylayError } from './errors.js';

const leastFreeBytes = 1024 ** 2;
const watchMs = 200;

/** Express and others refuse to serve files beneath a dot-named folder. */
export function tempRoot(): string {
  return /[\\/]\.[^\\/]/.test(tmpdir()) ? '/tmp' : tmpdir();
}

/** Only its owner can open it. */
export function makeTempFolder(prefix: string): string {
  try {
    assertTempRoom();
    return mkdtempSync(join(realpathSync(tempRoot()), prefix));
  } catch (error) {
    if (error instanceof WaylayError) throw error;
    throw new WaylayError(
      `The temp folder ${tempRoot()} cannot be used: ${messageOf(error)}`,
      'Set TMPDIR to a folder that exists and that you may write to.',
      ExitStatus.untrusted,
    );
  }
}

export function fullDiskError(): WaylayError {
  return new WaylayError(
    `The disk that holds the temp folder ${tempRoot()} is full.`,
    'Free some room on it, or set TMPDIR to a folder on a larger disk.',
    ExitStatus.untrusted,
  );
}

export function assertTempRoom(): void {
  const { bsize, bfree, bavail, files, ffree } = statfsSync(tempRoot());
  // Only root may use the blocks that the file system holds back.
  const freeBytes = bsize * (process.getuid?.() === 0 ? bfree : bavail);
  if (freeBytes < leastFreeBytes || (files > 0 && ffree === 0)) throw fullDiskError();
}

/** Settles as `work` does, unless the disk fills first. A failure on a full disk is put down to the disk. */
export async function whileTempHasRoom<T>(work: () => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const filled = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      try {
        assertTempRoom();
      } catch (error) {
        reject(error);
      }
    }, watchMs);
  });
  try {
    assertTempRoom();
    return await Promise.race([work(), filled]);
  } finally {
    clearInterval(timer);
    assertTempRoom();
  }
}
