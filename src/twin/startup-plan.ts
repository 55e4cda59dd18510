// How a twin is built and started where neither the config nor the runner says: the guesses that a maintainer would make.
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { readManifest } from '../project/package-json.js';
import { foldersAbove } from '../project/paths.js';
import type { Project } from '../project/project.js';

/** What the first slot has worked out, for the others to follow. */
export interface StartupPlan {
  /** Folders, relative to the project, whose `build` script runs before the servers start. */
  readonly builds: readonly string[];
  /** A script that starts the app, for journeys that expect it to be up. */
  readonly start?: { readonly script: string; readonly port: number };
  /** The ports of the servers that the test script starts. Another slot keeps off them while it runs that script. */
  readonly scriptPorts?: readonly number[];
}

const outputFolders = ['dist', 'build', 'lib', 'out', '.next'];

function hasBuild(project: Project, folder: string): boolean {
  return project.config.build === undefined && Boolean(readManifest(join(project.dir, folder)).scripts?.build);
}

export function packageOf(project: Project, file: string): string {
  const folders = foldersAbove(join(project.dir, file), project.repository);
  return relative(project.dir, folders.find((folder) => existsSync(join(folder, 'package.json'))) ?? dirname(file));
}

/** Changed workspace packages that are used through their output. */
export function firstStartupPlan(project: Project, changed: readonly string[]): StartupPlan {
  const libraries = [...new Set(changed.map((file) => packageOf(project, file)))].filter((folder) => {
    const manifest = readManifest(join(project.dir, folder));
    const entries = JSON.stringify([manifest.main, manifest.exports, manifest.bin]);
    return folder !== '' && outputFolders.some((output) => new RegExp(`["/]${output}/`).test(entries));
  });
  return { builds: libraries.filter((folder) => hasBuild(project, folder)) };
}

/** For servers that serve a build which their command does not make. */
export function withOwnBuild(project: Project, startup: StartupPlan): StartupPlan {
  const needed = hasBuild(project, '') && !startup.builds.includes('');
  return needed ? { ...startup, builds: [...startup.builds, ''] } : startup;
}

/** With no `outDir`, TypeScript writes its output beside the source. */
function isCompiledInPlace(file: string): boolean {
  const output = file.replace(/\.([cm]?)tsx?$/, '.$1js');
  return output !== file && existsSync(output);
}

/** A changed file that the twin never loaded may be there in an old build. Undefined if there is none to redo. */
export function withStaleBuilds(
  project: Project,
  startup: StartupPlan,
  unloaded: readonly string[],
): StartupPlan | undefined {
  const stale = [...new Set(unloaded.map((file) => packageOf(project, file)))].filter(
    (folder) =>
      !startup.builds.includes(folder) &&
      hasBuild(project, folder) &&
      (outputFolders.some((output) => existsSync(join(project.dir, folder, output))) ||
        unloaded.some((file) => packageOf(project, file) === folder && isCompiledInPlace(join(project.dir, file)))),
  );
  if (stale.length === 0) return undefined;
  const all = [...startup.builds, ...stale];
  return { ...startup, builds: [...all.filter(Boolean), ...all.filter((folder) => !folder)] };
}

/** Undefined if the project has no script that looks as if it serves the app. */
export function withStartScript(project: Project, startup: StartupPlan, port: number): StartupPlan | undefined {
  const { scripts = {} } = readManifest(project.dir);
  const candidates = ['start:test', 'start:e2e', 'start', 'dev', 'serve', 'preview'].filter((name) => scripts[name]);
  const script = candidates.find((name) => scripts[name]?.includes(String(port))) ?? candidates[0];
  return script ? { ...startup, start: { script, port } } : undefined;
}
