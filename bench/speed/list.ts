// Times `waylay list` on the shop's pull request, and on one 50-line change in TypeScript projects of two sizes.
import { execFileSync } from 'node:child_process';
import { cli } from '../../test/support/locations.js';
import { checkOut, makeProject } from '../../test/support/projects.js';

const RUNS = 3;

/** Each module imports the one before it and one far away, so the changed one depends on them all. */
function moduleText(index: number): string {
  if (index === 0) return 'export function price(count: number): number {\n  return count;\n}\n';
  return `import { price as near } from './m${index - 1}';
import { price as far } from './m${index >> 1}';
export function price(count: number): number {
  return count > ${index} ? near(count) : far(count);
}
`;
}

function changedText(last: number): string {
  const total = (index: number): string => `export function total${index}(counts: number[], limit?: number) {
  if (limit === undefined) throw new Error('no limit');
  const sum = counts.filter((count) => count > 0).length * price(${index});
  return { sum, over: sum >= limit };
}
`;
  return `import { price } from './m${last}';\n${Array.from({ length: 10 }, (_, index) => total(index)).join('')}`;
}

function projectOf(size: number): string {
  const modules = Array.from({ length: size }, (_, index) => [`src/m${index}.ts`, moduleText(index)]);
  const compilerOptions = { strict: true, target: 'es2022', module: 'preserve', types: [], noUnusedLocals: true };
  const base = { ...Object.fromEntries(modules), 'tsconfig.json': JSON.stringify({ compilerOptions }) };
  return makeProject({ 'src/totals.ts': changedText(size - 1) }, base);
}

function secondsToList(cwd: string): number {
  const began = performance.now();
  execFileSync(process.execPath, [cli, 'list', '--base', 'main'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  return (performance.now() - began) / 1000;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const projects = [checkOut('shop'), projectOf(500), projectOf(5000)];
const runs = Array.from({ length: RUNS }, () => projects.map(secondsToList));
const [shop = 0, small = 0, large = 0] = projects.map((_, index) =>
  median(runs.map((run) => run[index] ?? Number.NaN)),
);
console.log(
  `shop ${shop.toFixed(1)} s, 500 files ${small.toFixed(1)} s, 5,000 files ${large.toFixed(1)} s, ratio ${(large / small).toFixed(2)}`,
);
