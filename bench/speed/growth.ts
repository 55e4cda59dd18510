// How waylay's own process grows with the work.

import { makeProject } from '../../test/support/projects.js';
import { readReport } from '../../test/support/waylay.js';
import { type OwnUsage, timedWithUsage } from './own-usage.js';
import { printAgreement } from './timing.js';

interface Size {
  readonly mutants: number;
  readonly journeys: number;
  /** Of this many functions, one is checked and one is only called. The rest cost no trial. */
  readonly every: number;
}

const fateOf = (index: number, every: number): string => ['killed', 'survived'][index % every] ?? 'unreached';
const [functionsPerFile, journeysPerFile] = [30, 50];

function inFiles(lines: readonly string[], perFile: number, name: string, opening: string): Record<string, string> {
  const files = Array.from({ length: Math.ceil(lines.length / perFile) }, (_, index) => [
    name.replace('#', String(index)),
    [opening, ...lines.slice(index * perFile, (index + 1) * perFile), ''].join('\n'),
  ]);
  return Object.fromEntries(files);
}

function projectOf({ mutants, journeys, every }: Size): string {
  const indexes = Array.from({ length: mutants }, (_, index) => index);
  const functions = indexes.map((index) => `export const sum${index} = (a, b) => a + b;`);
  const app = inFiles(functions, functionsPerFile, 'app/sums#.js', '');
  const called = indexes.filter((index) => fateOf(index, every) !== 'unreached');
  if (journeys < called.length) throw new Error(`${mutants} mutants need at least ${called.length} journeys.`);
  const tests = Array.from({ length: journeys }, (_, journey) => {
    const index = called[Math.floor((journey * called.length) / journeys)] ?? 0;
    const call = `app.sum${index}(2, 3)`;
    return `test('journey ${journey}', () => ${index % every === 0 ? `assert.equal(${call}, 5)` : `void ${call}`});`;
  });
  const imports = `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as app from '../index.js';`;
  const index = Object.keys(app).map((file) => `export * from './${file}';\n`);
  return makeProject(app, {
    'index.js': index.join(''),
    ...inFiles(tests, journeysPerFile, 'test/part#.test.js', imports),
  });
}

async function measure(size: Size): Promise<OwnUsage> {
  const dir = projectOf(size);
  const name = `${size.mutants} mutants, ${size.journeys} journeys`;
  const { own } = await timedWithUsage(name, dir, ['run', '--base', 'main', '--workers', '1']);
  const mutants = readReport(dir).files.flatMap((file) => file.mutants);
  const odd = mutants.flatMap(({ file, location: { start }, verdict }) => {
    const index = Number(file.match(/\d+/)) * functionsPerFile + start.line - 2;
    return verdict.kind === fateOf(index, size.every) ? [] : `${file}:${start.line}: ${verdict.kind}`;
  });
  printAgreement('of waylay and the generator', mutants.length, odd);
  return own;
}

export async function growth(size: Size): Promise<void> {
  const small = await measure(size);
  for (const what of ['mutants', 'journeys'] as const) {
    const large = await measure({ ...size, [what]: size[what] * 10 });
    const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
    console.log(
      `RATIO ten times the ${what}: CPU ${time.toFixed(2)}, memory ${memory.toFixed(2)} (target: 10 or less)`,
    );
  }
}
