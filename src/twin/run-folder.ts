// The private temp folder of one run, and the promise that nothing of the run outlasts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WaylayError } from '../base/errors.js';
import { makeTempFolder, tempRoot } from '../base/temp-folder.js';
import { removeCopies } from '../data/stores.js';
import { exists, killTagged } from './tagged-processes.js';

export interface RunFolder {
  readonly dir: string;
  /** Ends every process of the run and removes the folder. */
  remove(): Promise<void>;
}

/** Every process of the run in `runDir` has a variable that starts with this, by which it can be found and ended. */
export function processTagOf(runDir: string): string {
  return `${basename(runDir)}/`;
}

/** The path of a socket may have 104 bytes, and Chromium's takes 46 below the temp folder. */
const longestTempPath = 56;

function shortPathOf(runDir: string): string {
  return join('/tmp', basename(runDir));
}

/** Makes a slot's own temp folder. Where its path is too long for a socket, this gives a shorter one through a link. */
export function makeSlotTempFolder(runDir: string, slotFolder: string): string {
  const folder = join(slotFolder, 'tmp');
  mkdirSync(folder, { recursive: true });
  if (Buffer.byteLength(folder) <= longestTempPath) return folder;
  try {
    symlinkSync(runDir, shortPathOf(runDir));
  } catch {
    // Another slot has made it, or /tmp is closed to us.
  }
  const short = join(shortPathOf(runDir), relative(runDir, folder));
  return existsSync(short) && realpathSync(short) === folder ? short : folder;
}

export async function createRunFolder(): Promise<RunFolder> {
  if (process.platform === 'win32') {
    throw new WaylayError('waylay cannot run journeys on Windows itself.', 'Run it under WSL, Linux or macOS.');
  }
  await removeAbandoned(tempRoot());
  const dir = makeTempFolder(`waylay-run-${process.pid}-`);
  const script = fileURLToPath(new URL('./watchdog.js', import.meta.url));
  const watchdog = spawn(process.execPath, [script, dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: process.env.PATH },
  });
  const ended = once(watchdog, 'exit');
  return {
    dir,
    async remove() {
      watchdog.stdin.on('error', () => {}).end();
      const [status] = await ended;
      if (status !== 0) await removeRun(dir);
    },
  };
}

export async function removeRun(dir: string): Promise<void> {
  await killTagged(processTagOf(dir));
  await removeCopies(dir);
  for (const path of [dir, shortPathOf(dir)]) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/** What is left when a run and its watchdog were both ended, as by a power cut. */
async function removeAbandoned(root: string): Promise<void> {
  for (const name of await readdir(root).catch(() => [])) {
    const pid = name.match(/^waylay-run-(\d+)-\w{6}$/)?.[1];
    const mine = pid && statSync(join(root, name), { throwIfNoEntry: false })?.uid === process.getuid?.();
    if (mine && !exists(Number(pid))) await removeRun(join(root, name));
  }
}
