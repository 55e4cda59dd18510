// A strict project, with every planned mutant in it, still passes `tsc && vite build` and declares the same types.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fg from 'fast-glob';
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { fixtureFolder, linkPackages, repository, scratchFolder, writeFiles } from '../support/index.js';
import { plannedMutants, sitesOf } from './support/mutants.js';

/** As careless of types as the real header. */
const HEADER = 'globalThis.seen??=(unused=>process.missing);';

const fixture = fixtureFolder('inferred-types');
const read = (folder: string, pattern: string): Record<string, string> =>
  Object.fromEntries(fg.sync(pattern, { cwd: folder }).map((path) => [path, readFileSync(join(folder, path), 'utf8')]));

function build(sources: Record<string, string>): { declarations: Record<string, string>; printed: string } {
  const project = scratchFolder('builds');
  writeFiles(project, { ...read(fixture, '**'), ...sources });
  linkPackages(repository, project);
  const run = (program: string, ...args: string[]): string => {
    try {
      return execFileSync(program, args, { cwd: project, encoding: 'utf8' });
    } catch (error) {
      throw new Error(`${program} failed:\n${(error as { stdout?: string }).stdout}`, { cause: error });
    }
  };
  run('node_modules/.bin/tsc');
  run('node_modules/.bin/vite', 'build', '--ssr', 'main.ts');
  return { declarations: read(project, 'types/**/*.d.ts'), printed: run(process.execPath, 'dist/main.js') };
}

test('tsc && vite build', async () => {
  const sources = read(fixture, 'src/*');
  const planned = await plannedMutants(sources);
  const instrumented = Object.entries(sources).map(([path, source]) => {
    const { code } = instrument({ path, source }, sitesOf(planned.get(path) ?? []), HEADER);
    expect(code).toContain('__waylay(');
    return [path, code];
  });
  const plain = build(sources);
  expect(Object.keys(plain.declarations).length).toBeGreaterThan(instrumented.length);
  expect(build(Object.fromEntries(instrumented))).toEqual(plain);
});
