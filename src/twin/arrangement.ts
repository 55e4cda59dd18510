// How a twin is built and started where neither the config nor the runner says: the guesses that a maintainer would make.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { foldersAbove } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { readManifest } from './scripts.js';

/** What the first slot has worked out, for the others to follow. */
export interface Arrangement {
  /** Folders, relative to the project, whose `build` script runs before the servers start. */
  readonly builds: readonly string[];
  /** A script that starts the app, for journeys that expect it to be up. */
  readonly start?: { readonly script: string; readonly port: number };
}

const outputFolders = ['dist', 'build', 'lib', 'out', '.next'];

function hasBuild(project: Project, folder: string): boolean {
  return project.config.build === undefined && Boolean(readManifest(join(project.dir, folder)).scripts?.build);
}

export function packageOf(project: Project, file: string): string {
  const folders = foldersAbove(join(project.dir, file), project.repository);
  return relative(project.dir, folders.find((folder) => existsSync(join(folder, 'package.json'))) ?? dirname(file));
}

/** Changed workspace packages that are used through their output, and the project itself if its tests build it first. */
export function firstArrangement(project: Project, changed: readonly string[]): Arrangement {
  const libraries = [...new Set(changed.map((file) => packageOf(project, file)))].filter((folder) => {
    const manifest = readManifest(join(project.dir, folder));
    const entries = JSON.stringify([manifest.main, manifest.exports, manifest.bin]);
    return folder !== '' && outputFolders.some((output) => new RegExp(`["/]${output}/`).test(entries));
  });
  const { test = '', pretest = '' } = readManifest(project.dir).scripts ?? {};
  const own = /\bbuild\b/.test(`${pretest} ${test}`) ? [''] : [];
  return { builds: [...libraries, ...own].filter((folder) => hasBuild(project, folder)) };
}

/** For servers that serve a build which their command does not make. */
export function withOwnBuild(project: Project, arrangement: Arrangement): Arrangement {
  const needed = hasBuild(project, '') && !arrangement.builds.includes('');
  return needed ? { ...arrangement, builds: [...arrangement.builds, ''] } : arrangement;
}

/** A changed file that the twin never loaded may be there in an old build. Undefined if there is none to redo. */
export function withStaleBuilds(
  project: Project,
  arrangement: Arrangement,
  unloaded: readonly string[],
): Arrangement | undefined {
  const stale = [...new Set(unloaded.map((file) => packageOf(project, file)))].filter(
    (folder) =>
      !arrangement.builds.includes(folder) &&
      hasBuild(project, folder) &&
      outputFolders.some((output) => existsSync(join(project.dir, folder, output))),
  );
  if (stale.length === 0) return undefined;
  const all = [...arrangement.builds, ...stale];
  return { ...arrangement, builds: [...all.filter(Boolean), ...all.filter((folder) => !folder)] };
}

/** Undefined if the project has no script that looks as if it serves the app. */
export function withStartScript(project: Project, arrangement: Arrangement, port: number): Arrangement | undefined {
  const { scripts = {} } = readManifest(project.dir);
  const candidates = ['start:test', 'start:e2e', 'start', 'dev', 'serve', 'preview'].filter((name) => scripts[name]);
  const script = candidates.find((name) => scripts[name]?.includes(String(port))) ?? candidates[0];
  return script ? { ...arrangement, start: { script, port } } : undefined;
}
