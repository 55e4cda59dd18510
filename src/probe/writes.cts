// Watches writes to files: none may reach the user's packages, and any outside the copy is reported.
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');

import type { Link } from './link.cjs';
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

/** The copy's packages are hard links to the user's. A file gets a body of its own before it is written. */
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

export function watchWrites(link: Link, tellOnce: Link['tell']): void {
  const ownFolders = [link.settings.runDir];

  function beforeWrite(target: unknown): void {
    if (typeof target !== 'string' && !(target instanceof URL)) return;
    const file = path.resolve(typeof target === 'string' ? target : url.fileURLToPath(target));
    if (file.startsWith(link.settings.runDir) && file.includes(`${path.sep}node_modules${path.sep}`)) unshare(file);
    if (ownFolders.some((folder) => file.startsWith(folder)) || stateless.test(file)) return;
    tellOnce({ kind: 'outside', what: path.dirname(file) });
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
      const prefix = path.resolve(String(args[0]));
      if (!String(args[0]).endsWith(path.sep)) ownFolders.push(prefix);
      return proceed(...args);
    });
  }
}
