// Watches writes to files: none may reach another twin's packages, and any outside the copy is reported.
import fs = require('node:fs');
import path = require('node:path');

import type { Link } from './link.cjs';
import { absolutePathOf } from './reads.cjs';
import { wrap } from './wrap.cjs';

const { statSync, copyFileSync, renameSync, realpathSync } = fs;
const { O_WRONLY, O_RDWR } = fs.constants;

/** Devices, and the caches and scratch folders of tools: nothing that a journey reads back. */
const stateless =
  /^\/(dev|proc)\/|\/(\.npm|\.yarn|\.pnpm-store|\.cache|\.config|_logs|tsx-\d+|(playwright|puppeteer|jest|v8-compile|node-compile|yarn-|vitest)[^/]*)\//;

/** For each function, which argument names the file that it writes. */
const targets = { writeFile: 0, appendFile: 0, truncate: 0, open: 0, copyFile: 1, rename: 1 };

function opensForWriting(flags: unknown): boolean {
  return typeof flags === 'number'
    ? (flags & (O_WRONLY | O_RDWR)) !== 0
    : typeof flags === 'string' && /[wa+]/.test(flags);
}

/** The files of a copy's packages are hard links, which other twins have too. One is copied before it is written. */
function unshare(file: string): void {
  try {
    if (statSync(file).nlink === 1) return;
    const real = realpathSync(file);
    copyFileSync(real, `${real}.waylay`);
    renameSync(`${real}.waylay`, real);
  } catch {
    // The file is new, so it shares nothing.
  }
}

export function watchWrites(link: Link, emitOnce: Link['emit']): void {
  // Wherever the slot's temp folder is reached from, its path has this in it.
  const runName = path.basename(link.settings.runDir);

  function beforeWrite(target: unknown): void {
    const file = absolutePathOf(target);
    if (!file) return;
    if (!file.includes(runName)) {
      if (!stateless.test(file)) emitOnce({ kind: 'outside', what: file });
    } else if (file.includes('/node_modules/')) unshare(file);
  }

  const forms = [
    [fs, ''],
    [fs, 'Sync'],
    [fs.promises, ''],
  ] as const;
  for (const [owner, suffix] of forms) {
    for (const [name, index] of Object.entries(targets)) {
      wrap(owner, name + suffix, (proceed, args) => {
        if (name !== 'open' || opensForWriting(args[1])) beforeWrite(args[index]);
        return proceed(...args);
      });
    }
    wrap(owner, `mkdtemp${suffix}`, (proceed, args) => {
      const prefix = absolutePathOf(args[0]) ?? runName;
      if (!prefix.includes(runName))
        emitOnce({ kind: 'own-folder', path: String(args[0]).endsWith('/') ? `${prefix}/` : prefix });
      return proceed(...args);
    });
  }
}
