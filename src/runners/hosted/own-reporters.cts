// Reporters are off in a trial, since they write or publish reports. One of the project's own may also fail the run.
import fs = require('node:fs');

const waysToFail = /\b(?:exitCode|exit\(|throw\b|getLastError|success\s*(?::|=[^=])|done\()/;

/** Whether a reporter's code has any means of changing the runner's exit status. */
export function mayFailRun(code: string): boolean {
  return waysToFail.test(code);
}

/** The same for a reporter that is named by a path or a package. Built-in and installed ones are not looked at. */
export function fileMayFailRun(name: unknown, dir: string = process.cwd()): boolean {
  if (typeof name !== 'string') return false;
  const path = ['', '.js', '.cjs', '.mjs', '.ts', '/index.js']
    .map((ending) => `${name.startsWith('/') ? '' : `${dir}/`}${name}${ending}`)
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
  return path !== undefined && !path.includes('/node_modules/') && mayFailRun(fs.readFileSync(path, 'utf8'));
}

export const ownReporter = "a reporter of the project's own may fail the run";
