// How a project installs its packages and runs their programs, as its lockfile and manifests say.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersAbove, repositoryPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { type Manifest, readManifest } from '../../twin/scripts.js';

/** Paths are relative to the repository. */
export interface Tooling {
  readonly installer: 'npm' | 'pnpm' | 'yarn' | 'bun';
  /** Where packages are installed from. */
  readonly root: string;
  readonly install: string;
  /** What runs a package's program. */
  readonly exec: string;
  /** Whether the root's manifest pins the installer's version. */
  readonly pinned: boolean;
  /** The first line of pnpm's lockfile says which pnpm reads it. */
  readonly pnpmVersion: number;
  readonly nodeVersionFile?: string;
  /** The command that runs a package's program, if the project depends on the package. */
  programOf(name: string, program: string): string | undefined;
}

const lockfiles = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
  'npm-shrinkwrap.json': 'npm',
} as const;

export function findTooling(project: Project): Tooling {
  const folders = foldersAbove(join(project.dir, 'package.json'), project.repository);
  const nearest = (names: readonly string[]) =>
    folders
      .flatMap((folder) => names.map((name) => ({ folder, name, path: join(folder, name) })))
      .find(({ path }) => existsSync(path));
  const lock = nearest(Object.keys(lockfiles));
  const root = lock?.folder ?? nearest(['package.json'])?.folder ?? project.dir;
  const { packageManager = '' }: Manifest & { packageManager?: string } = readManifest(root);
  const [, named, major] = String(packageManager).match(/^(npm|pnpm|yarn|bun)@(\d+)/) ?? [];
  const installer =
    (named as Tooling['installer'] | undefined) ?? lockfiles[lock?.name as keyof typeof lockfiles] ?? 'npm';
  const lockText = lock ? readFileSync(lock.path, 'utf8') : '';
  const isModernYarn = installer === 'yarn' && (Number(major) > 1 || /^__metadata:/m.test(lockText));
  const frozen = isModernYarn ? '--immutable' : '--frozen-lockfile';
  const nodeFile = nearest(['.nvmrc', '.node-version']);
  const exec = { npm: 'npx', bun: 'npx', pnpm: 'pnpm exec', yarn: 'yarn run' }[installer];

  function programOf(name: string, program: string): string | undefined {
    const owner = folders.find((folder) => {
      const { dependencies, devDependencies } = readManifest(folder);
      return name in { ...dependencies, ...devDependencies };
    });
    const isFromTop = isModernYarn && owner !== folders[0] && owner === root;
    return owner && `${exec}${isFromTop ? ' --top-level' : ''} ${program}`;
  }

  return {
    installer,
    root: repositoryPath(project, root),
    exec,
    install: !lock ? `${installer} install` : installer === 'npm' ? 'npm ci' : `${installer} install ${frozen}`,
    pinned: named !== undefined,
    pnpmVersion: { 5: 7, 6: 8 }[lockText.match(/^lockfileVersion: '?(\d+)/)?.[1] ?? ''] ?? 10,
    nodeVersionFile: nodeFile && repositoryPath(project, nodeFile.path),
    programOf,
  };
}
