// A real, throwaway git repository for a test.
import { join } from 'node:path';
import { openProject, type Project } from '../../src/project/project.js';

import { commitAll, type Files, git, scratchFolder, writeFiles } from '../support/index.js';

export interface Repository {
  readonly dir: string;
  git(...args: string[]): string;
  write(files: Files): void;
  /** Commits everything, and gives the commit. */
  commit(files?: Files): string;
  open(folder?: string): Promise<Project>;
}

export function createFolder(files: Files = {}): Repository {
  const dir = scratchFolder('repository');
  writeFiles(dir, files);
  return {
    dir,
    git: (...args) => git(dir, ...args),
    write: (written) => writeFiles(dir, written),
    commit(written = {}) {
      writeFiles(dir, written);
      commitAll(dir, 'Change');
      return git(dir, 'rev-parse', 'HEAD');
    },
    open: (folder = '.') => openProject(join(dir, folder)),
  };
}

/** With `files` committed on main, if there are any. */
export function createRepository(files?: Files): Repository {
  const repository = createFolder();
  repository.git('init', '--initial-branch=main');
  if (files) repository.commit(files);
  return repository;
}

export function cloneOf(origin: Repository, ...options: string[]): Repository {
  const clone = createFolder();
  clone.git('clone', ...options, `file://${origin.dir}`, '.');
  return clone;
}
