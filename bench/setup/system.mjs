// Finds and installs programs of the operating system.
import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Something that set-up cannot do, and that the reader must. */
export class SetupError extends Error {}

/** @param {string} path */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/**
 * Runs a command in full view, and says whether it succeeded.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function attempt([program = '', ...args], options) {
  console.error(`setup: ${[program, ...args].join(' ')}`);
  return spawnSync(program, args, { stdio: 'inherit', ...options }).status === 0;
}

/** @param {string[]} names */
export function installDebianPackages(...names) {
  const list = names.join(' ');
  if (!findOnPath('apt-get')) throw new SetupError(`Install ${list} with your package manager, and run this again.`);
  const sudo = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const aptGet = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=120'];
  // One unreachable source fails the update, though the others may still serve the packages.
  attempt([...aptGet, 'update']);
  if (attempt([...aptGet, 'install', '--yes', '--no-install-recommends', ...names])) return;
  throw new SetupError(
    `Could not install ${list}. Run this, and then try again:\n\n  sudo apt-get update && sudo apt-get install ${list}`,
  );
}

/**
 * @param {string} program
 * @param {string} [debianPackage]
 */
export function ensureProgram(program, debianPackage = program) {
  if (!findOnPath(program)) installDebianPackages(debianPackage);
}
