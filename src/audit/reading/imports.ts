// Which of the project's files a journey or helper loads, by `import`, `require` or `runFlow`.
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { isFile, moduleFileAt } from '../../project/module-file.js';
import { foldersAbove, slashed } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { isSourceName } from '../../project/source-kinds.js';
import { readFlow } from '../../runners/maestro/flow.js';

export interface Imports {
  /** Relative to the project. */
  readonly files: readonly string[];
  /** It has a specifier that leads to no file and no package, such as an alias, so it may load anything. */
  readonly open: boolean;
}

const specifiers = /\b(?:from|import|require)\s*\(?\s*(['"])([^'"\n]+)\1/g;

export function isFlowName(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function importsOf({ dir, repository }: Project, path: string): Imports {
  const file = join(dir, path);
  if (isFlowName(path)) return { files: readFlow(dir, path)?.subFlows ?? [], open: false };
  if (!isSourceName(path) || !isFile(file)) return { files: [], open: false };
  const named = [...readFileSync(file, 'utf8').matchAll(specifiers)].map(([, , specifier = '']) => specifier);
  const isInstalled = (name: string): boolean =>
    isBuiltin(name) ||
    foldersAbove(file, repository).some((folder) =>
      existsSync(join(folder, 'node_modules', name.match(/^(?:@[^/]+\/)?[^/]*/)?.[0] ?? name)),
    );
  const found = named.filter((name) => name.startsWith('.')).map((name) => moduleFileAt(resolve(dirname(file), name)));
  return {
    files: found.flatMap((one) => (one ? slashed(relative(dir, one)) : [])),
    open: named.some((name) => /^[@~#$\w][^\s]*$/.test(name) && !isInstalled(name)),
  };
}

/** The file itself and all that it loads, however deep. It does not look inside those that `stopsAt` picks. */
export function closureOf(project: Project, path: string, stopsAt: (path: string) => boolean = () => false): Imports {
  const files = new Set([path]);
  let open = false;
  for (const file of files) {
    const found = file !== path && stopsAt(file) ? undefined : importsOf(project, file);
    for (const next of found?.files ?? []) files.add(next);
    open ||= found?.open ?? false;
  }
  return { files: [...files], open };
}
