// Installs a folder's npm packages, unless they are all there.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, SetupError } from './system.mjs';

/** @param {string} folder */
export function ensurePackages(folder) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(folder, 'node_modules', name)))) return;
  if (!attempt(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: folder })) {
    throw new SetupError(`\`npm ci\` failed in ${folder}. Its own message is above.`);
  }
}
