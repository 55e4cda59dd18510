// Preloaded into Playwright's main process. It sees whether the project's code there does anything but compute.
// If it does not, one listing of the suite serves every twin, and the end of the suite leaves the twin as it was.
import childProcess = require('node:child_process');
import fs = require('node:fs');
import Module = require('node:module');
import net = require('node:net');
import path = require('node:path');
import url = require('node:url');

import type { ChannelEvent } from '../../probe/events.cjs';
import { currentLink, type Link } from '../../probe/link.cjs';
import { wrap } from '../../probe/wrap.cjs';

const writers = 'appendFile copyFile cp mkdir mkdtemp open rename rm rmdir symlink truncate unlink writeFile'.split(
  ' ',
);

export const isMainProcess = process.env.WAYLAY_MAIN !== undefined;
const startedAt = Date.now();
/** The files that were written, or read while new. */
const touched = new Set<string>();
/** What the process holds, and loses when it ends: servers, child processes, native modules and app code. */
const held = new Set<unknown>();
let reachedOut = false;

/** Whether there was an effect since the last call, or anything is held. Playwright itself writes in `outputDirs`. */
export function takeEffects(outputDirs: readonly string[]): boolean {
  const own = [...outputDirs, process.env.PWTEST_CACHE_DIR];
  const usedFiles = [...touched].some((file) => !own.some((dir) => `${file}/`.startsWith(`${dir}/`)));
  const hadEffects = usedFiles || reachedOut || held.size > 0;
  touched.clear();
  reachedOut = false;
  return hadEffects;
}

function before<Self>(owner: object, names: readonly string[], notice: (args: unknown[], self: Self) => unknown): void {
  for (const name of names) {
    wrap<Self>(owner, name, (proceed, args, self) => {
      notice(args, self);
      return proceed(...args);
    });
  }
}

function pathOf(target: unknown): string {
  return target instanceof URL ? url.fileURLToPath(target) : String(target);
}

/** A file that was written since this process started comes from the twin's servers, and may differ with the mutant. */
function isNewFile(target: unknown): boolean {
  const stats = typeof target === 'number' ? undefined : fs.existsSync(pathOf(target)) && fs.statSync(pathOf(target));
  return Boolean(stats && stats.mtimeMs > startedAt);
}

function watch(): void {
  for (const name of writers) {
    const notice = ([target, flags]: unknown[]): unknown =>
      (name !== 'open' || /[wa+]/.test(String(flags))) &&
      typeof target !== 'number' &&
      touched.add(path.resolve(pathOf(target)));
    before(fs, [name, `${name}Sync`], notice);
    before(fs.promises, [name], notice);
  }
  const reachOut = (): void => {
    reachedOut = true;
  };
  const noticeRead = ([target]: unknown[]): unknown => isNewFile(target) && touched.add(path.resolve(pathOf(target)));
  before(fs, ['readFile', 'readFileSync'], noticeRead);
  before(fs.promises, ['readFile'], noticeRead);
  before(childProcess, ['spawnSync', 'execSync', 'execFileSync'], reachOut);
  before(net.Socket.prototype, ['connect'], reachOut);
  before(process, ['kill'], reachOut);
  before(process, ['dlopen'], () => held.add('a native module'));
  before(net.Server.prototype, ['listen'], () => held.add('a server'));
  before<childProcess.ChildProcess>(childProcess.ChildProcess.prototype, ['spawn'], (_, child) => {
    reachOut();
    held.add(child.once('exit', () => held.delete(child)));
  });
  before(currentLink() as Link, ['emit'], ([event]) => (event as ChannelEvent).kind === 'load' && held.add('app code'));
  Module.syncBuiltinESMExports();
}

// A process that the global set-up forks inherits this file's `--require`, and is not the main process.
if (isMainProcess) {
  delete process.env.WAYLAY_MAIN;
  process.execArgv = [];
  watch();
}
