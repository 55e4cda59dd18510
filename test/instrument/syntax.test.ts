// The laws, on each file of fixtures/syntax with every mutant that the planner offers for it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { transform } from 'esbuild';
import { expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { canSwitch } from '../../src/instrument/placement.js';
import { parseSource } from '../../src/syntax/parse.js';
import { fixtureFolder, scratchFolder, writeFiles } from '../support/index.js';
import { lineCount } from './support/laws.js';
import { plannedMutants, sitesOf, written } from './support/mutants.js';

interface Observed {
  outcome?: string;
  hits: number[];
  differed: number[];
}

const read = (name: string) => readFileSync(join(fixtureFolder('syntax'), name), 'utf8');
const expected: Record<string, unknown> = JSON.parse(read('expected.json'));
const sources = Object.fromEntries(Object.keys(expected).map((name) => [name, read(name)]));
const planned = await plannedMutants(sources);
const folder = scratchFolder('syntax');
writeFiles(folder, { 'import-attributes-data.json': read('import-attributes-data.json') });

/** Compiles as tsx does. */
async function emit(name: string, variant: string, code: string): Promise<string> {
  const extension = extname(name);
  const loader = extension === '.tsx' ? 'tsx' : extension.endsWith('ts') ? 'ts' : 'js';
  const options = { loader, target: 'node20.19', keepNames: true } as const;
  const file = `${name}.${variant}.${extension === '.cjs' ? 'cjs' : 'mjs'}`;
  writeFiles(folder, { [file]: extension === '.cjs' ? code : (await transform(code, options)).code });
  return join(folder, file);
}

function observe(jobs: readonly { file: string; on?: number }[]): Observed[] {
  const script = join(import.meta.dirname, 'support/observe-modules.mjs');
  const options = { input: JSON.stringify(jobs), encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync(process.execPath, ['--no-warnings', script], options));
}

test.each(Object.entries(sources))('%s', async (name, source) => {
  const parsed = parseSource(name, source);
  const mutants = planned.get(name)?.filter((mutant) => canSwitch(parsed, mutant)) ?? [];
  const { code, unplaced, comparingSites } = instrument({ path: name, source }, sitesOf(mutants), ';');
  expect(mutants.length).toBeGreaterThan(0);
  expect(unplaced).toEqual([]);
  expect(lineCount(code)).toBe(lineCount(source));

  const file = await emit(name, 'instrumented', code);
  const plain = await Promise.all(mutants.map((mutant, site) => emit(name, `${site}`, written(source, mutant))));
  const pairs = plain.flatMap((mutated, on) => [{ file: mutated }, { file, on }]);
  const [bare, off, ...results] = observe([{ file }, { file, on: -1 }, ...pairs]);
  const original = JSON.stringify(expected[name]);
  expect([bare?.outcome, off?.outcome]).toEqual([original, original]);

  for (const [site, mutant] of mutants.entries()) {
    const [byHand, switched] = results.slice(site * 2);
    const hit = off?.hits.includes(site);
    expect(switched?.outcome, JSON.stringify(mutant)).toBe(byHand?.outcome);
    if (!hit || (comparingSites.includes(site) && !off?.differed.includes(site))) {
      expect(byHand?.outcome, `said to make no difference: ${JSON.stringify(mutant)}`).toBe(original);
    }
  }
});
