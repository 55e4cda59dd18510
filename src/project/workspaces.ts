// Finds the packages of the same repository that the project depends on.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { readManifest } from './package-json.js';
import { foldersAbove, isWithin } from './paths.js';
import type { Project } from './project.js';

/** For packages that are slow to load, and that only a workspace needs. */
const require = createRequire(import.meta.url);

const versions = z.record(z.string(), z.string()).catch({});
const globs = z.array(z.string());
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  workspaces: z.union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)]).catch([]),
  dependencies: versions,
  devDependencies: versions,
  optionalDependencies: versions,
  peerDependencies: versions,
});

/** Absolute folders, reached directly or through one another. */
export async function linkedPackages({ dir, repository }: Project): Promise<string[]> {
  if (dir === repository) return [];
  const above = foldersAbove(join(dir, 'package.json'), repository);
  const members = new Map(above.toReversed().flatMap(workspaceMembers));
  const reached = new Set([dir]);
  for (const folder of reached) {
    const { dependencies, devDependencies, optionalDependencies, peerDependencies } = declarationsOf(folder);
    const wanted = { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
    for (const [name, version] of Object.entries(wanted)) {
      const path = version.match(/^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.\.?\/))(.+)/)?.[1];
      const alias = version.match(/^workspace:(.+)@/)?.[1];
      const target = path ? resolve(folder, path) : members.get(alias ?? name);
      if (target && existsSync(target) && isWithin(repository, realpathSync(target))) reached.add(realpathSync(target));
    }
  }
  return [...reached].filter((folder) => !isWithin(dir, folder));
}

export function workspaceMembers(root: string): [name: string, folder: string][] {
  const patterns = [...declarationsOf(root).workspaces, ...pnpmPatterns(root)];
  if (patterns.length === 0) return [];
  const glob: typeof import('fast-glob') = require('fast-glob');
  const manifests = glob.sync(
    patterns.map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`),
    { cwd: root, absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false, suppressErrors: true },
  );
  return manifests.sort().flatMap((manifest) => {
    const { name } = declarationsOf(dirname(manifest));
    return [[name ?? dirname(manifest), dirname(manifest)]];
  });
}

function pnpmPatterns(root: string): string[] {
  const file = join(root, 'pnpm-workspace.yaml');
  if (!existsSync(file)) return [];
  const { parseDocument }: typeof import('yaml') = require('yaml');
  return globs.catch([]).parse(parseDocument(readFileSync(file, 'utf8')).toJS()?.packages);
}

function declarationsOf(folder: string): z.output<typeof manifestSchema> {
  return manifestSchema.catch(manifestSchema.parse({})).parse(readManifest(folder));
}
