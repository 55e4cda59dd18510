// The user's project: where it is and how it is configured.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from './config.js';
import type { Config } from './config-schema.js';
import { findRepository } from './git.js';

export interface Project {
  /** The folder that waylay was run in. Every path that waylay shows or stores is relative to it, with `/`. */
  readonly dir: string;
  /** The top of the git work tree that holds `dir`. */
  readonly repository: string;
  readonly config: Config;
}

export async function openProject(cwd: string = process.cwd()): Promise<Project> {
  const repository = await findRepository(cwd);
  const dir = realpathSync(cwd);
  return { dir, repository, config: await loadConfig(dir) };
}

/** A path in the only folder of the project that waylay writes to. */
export function waylayPath(project: Pick<Project, 'dir'>, ...parts: string[]): string {
  return join(project.dir, '.waylay', ...parts);
}
