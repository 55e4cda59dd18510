// What a workflow has to know of the git repository.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readTextFile } from '../../base/files.js';
import { usualDefaultBranches } from '../../project/base.js';
import { gitAnswer, listFiles } from '../../project/git.js';
import type { Variables } from './steps.js';

export interface RepositoryFacts {
  readonly defaultBranch: string;
  readonly isEnterpriseServer: boolean;
  /** The inputs without which `actions/checkout` would leave files out. */
  readonly checkout: Variables;
}

export async function describeRepository(repository: string): Promise<RepositoryFacts> {
  const files = (await listFiles(repository, 'all')).map((path) => join(repository, path));
  const attributes = files.filter((file) => basename(file) === '.gitattributes' && existsSync(file));
  const usesLfs = attributes.some((file) => /^[^#\n]*\sfilter=lfs\b/m.test(readTextFile(file)));
  const origin = await gitAnswer(repository, 'remote', 'get-url', 'origin');
  // A name with no dot is an SSH alias, and says nothing of the server.
  const host = origin?.match(/^(?:\w+:\/\/)?(?:[^@/]+@)?([\w-]+(?:\.[\w-]+)+)[:/]/)?.[1];
  return {
    defaultBranch: await defaultBranchOf(repository),
    isEnterpriseServer: host !== undefined && !/(^|\.)github\.com(-|$)|\.ghe\.com$/i.test(host),
    checkout: {
      ...(usesLfs && { lfs: true }),
      ...(existsSync(join(repository, '.gitmodules')) && { submodules: 'recursive' }),
    },
  };
}

async function defaultBranchOf(repository: string): Promise<string> {
  const declared = await gitAnswer(repository, 'symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD');
  if (declared) return declared.replace('refs/remotes/origin/', '');
  for (const name of usualDefaultBranches) {
    if (await gitAnswer(repository, 'for-each-ref', `refs/heads/${name}`, `refs/remotes/origin/${name}`)) return name;
  }
  return (await gitAnswer(repository, 'branch', '--show-current')) ?? 'main';
}
