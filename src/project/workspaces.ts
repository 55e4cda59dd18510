// Finds the packages of the same repository that the project depends on.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { foldersAbove, isWithin } from './paths.js';
import type { Project } from './project.js';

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
  const members = new Map((await Promise.all(above.toReversed().map(workspaceMembers))).flat());
  const reached = new Set([dir]);
  for (const folder of reached) {
    const { dependencies, devDependencies, optionalDependencies, peerDependencies } = readManifest(folder);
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

async function workspaceMembers(root: string): Promise<[name: string, folder: string][]> {
  const patterns = [...readManifest(root).workspaces, ...(await pnpmPatterns(root))];
  if (patterns.length === 0) return [];
  const { default: glob } = await import('fast-glob');
  const manifests = await glob(
    patterns.map((pattern) => `${pattern.replace(/\/$/, '')}/package.json`),
    { cwd: root, absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false, suppressErrors: true },
  );
  return manifests.sort().flatMap((manifest) => {
    const { name } = readManifest(dirname(manifest));
    return name ? [[name, dirname(manifest)]] : [];
  });
}

async function pnpmPatterns(root: string): Promise<string[]> {
  const file = join(root, 'pnpm-workspace.yaml');
  if (!existsSync(file)) return [];
  const { parseDocument } = await import('yaml');
  return globs.catch([]).parse(parseDocument(readFileSync(file, 'utf8')).toJS()?.packages);
}

/** A missing or broken manifest declares nothing. */
function readManifest(folder: string): z.output<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8').trimStart()));
  } catch {
    return manifestSchema.parse({});
  }
}
