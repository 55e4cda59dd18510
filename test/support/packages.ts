// Gives a scratch project a node_modules folder without installing anything.
import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from '../../bench/setup/packages.mjs';
import { repository } from './locations.js';

const holdsPackages = (name: string) => name === '.bin' || name.startsWith('@');

/**
 * Links each package of `source` singly, so that caches such as `.vite` stay in `project`.
 * A later call replaces the packages that an earlier one linked.
 */
export function linkPackages(source: string, project: string): void {
  linkEntries(join(source, 'node_modules'), join(project, 'node_modules'));
}

function linkEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) {
    if (holdsPackages(name)) linkEntries(join(from, name), join(to, name));
    else if (!name.startsWith('.')) {
      rmSync(join(to, name), { force: true });
      symlinkSync(join(from, name), join(to, name));
    }
  }
}

/** Swaps the project's Playwright for the oldest one that waylay supports. */
export function useOldestPlaywright(project: string): void {
  const oldest = join(repository, 'test/support/oldest-playwright');
  ensurePackages(oldest);
  linkPackages(oldest, project);
}
