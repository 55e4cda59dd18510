// How a project installs its packages and runs their programs, as its lockfile and manifests say.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import semver from 'semver';
import { type Manifest, readManifest } from './package-json.js';
import { foldersAbove, repositoryPath, slashed } from './paths.js';
import type { Project } from './project.js';

/** Paths are relative to the repository. */
export interface Tooling {
  readonly installer: 'npm' | 'pnpm' | 'yarn' | 'bun';
  /** Where packages are installed from. */
  readonly root: string;
  readonly install: string;
  /** Whether the root's manifest pins the installer's version. */
  readonly pinned: boolean;
  /** The first line of pnpm's lockfile says which pnpm reads it. */
  readonly pnpmVersion: number;
  readonly nodeVersionFile?: string;
  /** For a project with no such file: a version that suits both its `engines` and waylay. */
  readonly nodeVersion: number | string;
  dependsOn(name: string): boolean;
  /** The command that runs the installed copy of a package's program from the project's folder, and never another. */
  programOf(name: string, program: string): string;
}

export const oldestNode = 20;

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
  const ownerOf = (name: string): string | undefined =>
    folders.find((folder) => {
      const { dependencies, devDependencies } = readManifest(folder);
      return name in { ...dependencies, ...devDependencies };
    });

  /** `npx` would install a package of that name, and it and `pnpm exec` would both take one from the PATH. */
  function programOf(name: string, program: string): string {
    const owner = ownerOf(name) ?? project.dir;
    const isFromTop = isModernYarn && owner !== project.dir && owner === root;
    if (installer === 'yarn') return `yarn run${isFromTop ? ' --top-level' : ''} ${program}`;
    const path = `node_modules/.bin/${program}`;
    const isHoisted = installer !== 'pnpm' && !existsSync(join(owner, path));
    return `${slashed(relative(project.dir, isHoisted ? root : owner)) || '.'}/${path}`;
  }

  return {
    installer,
    root: repositoryPath(project, root),
    install: !lock ? `${installer} install` : installer === 'npm' ? 'npm ci' : `${installer} install ${frozen}`,
    pinned: named !== undefined,
    pnpmVersion: { 5: 7, 6: 8 }[lockText.match(/^lockfileVersion: '?(\d+)/)?.[1] ?? ''] ?? 10,
    nodeVersionFile: nodeFile && repositoryPath(project, nodeFile.path),
    nodeVersion: nodeVersionFor(folders),
    dependsOn: (name) => ownerOf(name) !== undefined,
    programOf,
  };
}

/** The Node that is running if the manifests allow it, else the oldest line that they do, long-term ones first. */
function nodeVersionFor(folders: readonly string[]): number | string {
  const ranges = folders
    .map((folder): Manifest & Partial<Record<'engines' | 'volta', { node?: unknown }>> => readManifest(folder))
    .flatMap(({ volta, engines }) => [volta?.node, engines?.node])
    .filter((range): range is string => typeof range === 'string' && semver.validRange(range) !== null);
  const running = Number.parseInt(process.versions.node, 10);
  const lines = Array.from({ length: 20 }, (_, index) => oldestNode + index).sort((a, b) => (a % 2) - (b % 2));
  // A bare number gives the newest release of that line.
  const line = [running, ...lines].find((major) => ranges.every((range) => semver.satisfies(`${major}.999.0`, range)));
  return line ?? ranges.find((range) => semver.subset(range, `>=${oldestNode}`)) ?? running;
}
