// Finds a Chromium for the fixtures, or installs one.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { attempt, findOnPath, installDebianPackages, isExecutable, SetupError } from './system.mjs';

const require = createRequire(import.meta.url);

function playwrightsOwn() {
  const path = require('@playwright/test').chromium.executablePath();
  // A download is of no use without the system libraries that it links to.
  return isExecutable(path) && spawnSync(path, ['--version']).status === 0 ? path : undefined;
}

/** @type {string | undefined} */
let found;

/** The value for CHROMIUM_PATH, which the fixtures' Playwright configs read. Undefined if there is no browser. */
export function chromiumPath() {
  found ||=
    process.env.CHROMIUM_PATH || playwrightsOwn() || findOnPath('chromium', 'chromium-browser', 'google-chrome');
  return found;
}

export function ensureChromium() {
  if (!chromiumPath()) attempt(['npx', 'playwright', 'install', '--no-shell', 'chromium'], { timeout: 180_000 });
  if (!chromiumPath()) installDebianPackages('chromium');
  const path = chromiumPath();
  if (path && isExecutable(path)) return path;
  throw new SetupError(`There is no browser at ${path ?? 'any usual place'}. Set CHROMIUM_PATH to a Chromium.`);
}
