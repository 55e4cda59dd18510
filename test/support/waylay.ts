// Runs the built CLI in a project, and reads what it wrote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../../src/model/report.js';
import { cli } from './locations.js';
import { type Finished, type Options, type Running, start } from './processes.js';

/** For tests that signal waylay, or talk to it while it runs. */
export function startWaylay(project: string, args: readonly string[], options?: Options): Running {
  return start(project, process.execPath, [cli, ...args], options);
}

/** Resolves whatever the exit status is. */
export function waylay(project: string, args: readonly string[], options?: Options): Promise<Finished> {
  return startWaylay(project, args, options).finished;
}

export function readOutput(project: string, name: string): string {
  return readFileSync(join(project, '.waylay/out', name), 'utf8');
}

export function readReport(project: string): Report {
  return JSON.parse(readOutput(project, 'report.json'));
}
