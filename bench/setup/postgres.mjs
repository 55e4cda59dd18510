// Finds PostgreSQL's server programs, which Debian keeps off the PATH, and installs them if there are none.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findOnPath, installDebianPackages, isExecutable } from './system.mjs';

const debianFolder = '/usr/lib/postgresql';

/** The folder that holds `initdb` and `postgres`. */
export function postgresFolder() {
  const versions = existsSync(debianFolder) ? readdirSync(debianFolder).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb =
    versions.map((one) => join(debianFolder, one, 'bin/initdb')).find(isExecutable) ?? findOnPath('initdb');
  return initdb && dirname(realpathSync(initdb));
}

export function ensurePostgres() {
  if (!postgresFolder()) installDebianPackages('postgresql');
}
