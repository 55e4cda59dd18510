// The text of every source file of the project, to search without parsing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fastGlob from 'fast-glob';

export interface SourceText {
  readonly path: string;
  readonly source: string;
}

const NOT_THE_APP = ['**/{node_modules,dist,build,out,coverage}/**', '**/*.{test,spec,min,d}.*'];

export function readSourceTexts(dir: string): SourceText[] {
  const options = { cwd: dir, ignore: NOT_THE_APP, followSymbolicLinks: false, suppressErrors: true };
  const paths = fastGlob.sync('**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,vue,svelte,astro}', options).sort();
  return paths.flatMap((path) => {
    try {
      return [{ path, source: readFileSync(join(dir, path), 'utf8') }];
    } catch {
      // The app cannot load a file that cannot be read, so nothing in it runs.
      return [];
    }
  });
}
