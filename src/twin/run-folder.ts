// The private temp folder of one run, and the promise that nothing of the run outlasts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, WaylayError } from '../errors.js';
import { exists, sweep } from './sweep.js';

export interface RunFolder {
  readonly dir: string;
  /** Ends every process of the run and removes the folder. */
  remove(): Promise<void>;
}

/** The start of the mark on every process of the run that lives in `runDir`. */
export function markOf(runDir: string): string {
  return `${basename(runDir)}/`;
}

/** Express and others refuse to serve files beneath a dot-named folder. */
function tempRoot(): string {
  return realpathSync(/[\\/]\.[^\\/]/.test(tmpdir()) ? '/tmp' : tmpdir());
}

export async function createRunFolder(): Promise<RunFolder> {
  if (process.platform === 'win32') {
    throw new WaylayError('waylay cannot run journeys on Windows itself.', 'Run it under WSL, Linux or macOS.');
  }
  let dir: string;
  try {
    await removeAbandoned(tempRoot());
    dir = mkdtempSync(join(tempRoot(), `waylay-run-${process.pid}-`));
  } catch (error) {
    throw new WaylayError(
      `waylay has no temp folder to work in: ${messageOf(error)}`,
      'Set TMPDIR to a writable folder.',
    );
  }
  const script = fileURLToPath(new URL('./watchdog.js', import.meta.url));
  const watchdog = spawn(process.execPath, [script, markOf(dir), dir], {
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

async function removeRun(dir: string): Promise<void> {
  await sweep(markOf(dir));
  rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
}

/** What is left when a run and its watchdog were both ended, as by a power cut. */
async function removeAbandoned(root: string): Promise<void> {
  for (const name of readdirSync(root)) {
    const pid = name.match(/^waylay-run-(\d+)-\w{6}$/)?.[1];
    const mine = pid && statSync(join(root, name), { throwIfNoEntry: false })?.uid === process.getuid?.();
    if (mine && !exists(Number(pid))) await removeRun(join(root, name));
  }
}
