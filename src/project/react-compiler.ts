// Whether the project's build passes a file through the React Compiler.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersAbove } from './paths.js';
import type { Project } from './project.js';

/** Expo brings the plugin itself, and turns it on in `app.json`. */
const mention = /"babel-plugin-react-compiler"|"reactCompiler"\s*:\s*true/;

/** `path` is relative to the project, which may itself be the app that builds a package beside it. */
export function usesReactCompiler({ dir, repository }: Pick<Project, 'dir' | 'repository'>, path: string): boolean {
  return [dir, ...foldersAbove(join(dir, path), repository)]
    .flatMap((folder) => [join(folder, 'package.json'), join(folder, 'app.json')])
    .some((file) => existsSync(file) && mention.test(readFileSync(file, 'utf8')));
}
