// Measures the time that planning takes, on code that it writes itself.
//
//   npx tsx bench/planning.ts [NAME…]
//
// Each figure is the time of `waylay list` in a process of its own, start-up included: the median of three runs. Build first.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { cli, repository } from '../test/support/locations.js';
import { scratchFolder, writeFiles } from '../test/support/scratch.js';

type Files = Record<string, string>;

const service = (n: number, typed: boolean): string => {
  const type = (text: string): string => (typed ? `: ${text}` : '');
  return `export function price${n}(items${type('Item[]')}, member${type('Member | undefined')})${type('number')} {
  if (!member) throw new Error('Unknown');
  const open = items.filter((item) => item.count > ${n});
  let total = open.reduce((sum, item) => sum + item.cents * item.count, 0);
  if (member.years >= 2 && total > 5000) total -= 500;
  store.save({
    member: member.name,
    total,
  });
  return Math.max(total, 0);
}

export function line${n}(item${type('Item')}) {
  const name = item.name.trim().toLowerCase();
  store.note(name, item.count + 1);
  return {
    name,
    cents: item.cents * item.count,
  };
}
`;
};

const types = `export interface Item { name: string; cents: number; count: number }
export interface Member { name: string; years: number }
export declare const store: { save(row: { member: string; total?: number }): void; note(name: string, count: number): void };
`;

/** Each file has about 200 lines. */
function app(files: number, typed: boolean): Files {
  const head = `import { ${typed ? 'type Item, type Member, ' : ''}store } from './store.js';\n\n`;
  const text = head + Array.from({ length: 10 }, (_, n) => service(n, typed)).join('\n');
  const sources = Array.from({ length: files }, (_, n) => [`src/part${n}.${typed ? 'ts' : 'js'}`, text]);
  const tsconfig = JSON.stringify({
    compilerOptions: { strict: true, lib: ['es2022'], module: 'preserve', types: [] },
  });
  return { ...Object.fromEntries(sources), ...(typed && { 'tsconfig.json': tsconfig, 'src/store.d.ts': types }) };
}

const oneLine = (items: number): Files => ({
  'src/table.js': `export const table = [${Array.from({ length: items }, (_, n) => `{ id: ${n}, on: ${n} > limit }`).join(', ')}];\n`,
});

/** Each step has a variable and a guard, whose mutants can change the types of later code. */
function oneFunction(lines: number): Files {
  const step = (n: number): string => `  const part${n} = items.filter((item) => item.count > ${n});
  if (part${n}.length === 0) return total;
  total += part${n}.length * ${n + 2};
  store.note('part', total);
`;
  const body = Array.from({ length: lines / 4 }, (_, n) => step(n)).join('');
  const head = `import { type Item, store } from './store.js';\n\nexport function sum(items: Item[]): number {\n`;
  return { ...app(0, true), 'src/sum.ts': `${head}  let total = 0;\n${body}  return total;\n}\n` };
}

/** The compiler is slow to infer one call of `get` on Babel's types. */
function slowTypes(): Files {
  const check = (n: number): string => `  if (path.listKey === 'part${n}' && depth > ${n}) return false;\n`;
  const source = `import type { NodePath } from '${join(repository, 'node_modules/@types/babel__traverse/index.js')}';

export function holds(path: NodePath, depth: number): boolean {
${Array.from({ length: 10 }, (_, n) => check(n)).join('')}  const inner = path.get('body') as NodePath;
  return inner.isBlockStatement() && depth < 20;
}
`;
  return { ...app(0, true), 'src/holds.ts': source };
}

/** Each mutant of the table changes the type of an export that 20 files import. */
function sharedTable(): Files {
  const fields = Array.from({ length: 100 }, (_, n) => `  part${n}: ${n + 2},\n`).join('');
  const users = Object.entries(app(20, true)).map(([path, text], n) =>
    /part\d/.test(path)
      ? [path, `import { limits } from './limits.js';\n${text}\nstore.note('limit', limits.part${n});\n`]
      : [path, text],
  );
  return { ...Object.fromEntries(users), 'src/limits.ts': `export const limits = {\n${fields}};\n` };
}

const situations: Record<string, () => Files> = {
  'pull-request': () => app(1, true),
  'javascript-10k': () => app(50, false),
  'javascript-20k': () => app(100, false),
  'typescript-2k': () => app(10, true),
  'typescript-10k': () => app(50, true),
  'typescript-20k': () => app(100, true),
  'function-100': () => oneFunction(100),
  'function-200': () => oneFunction(200),
  'function-400': () => oneFunction(400),
  'shared-table': sharedTable,
  'slow-types': slowTypes,
  'line-2000': () => oneLine(2000),
  'line-4000': () => oneLine(4000),
};

function secondsToList(cwd: string): number {
  const once = (): number => {
    const began = performance.now();
    execFileSync(process.execPath, [cli, 'list', '--all'], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
    return (performance.now() - began) / 1000;
  };
  return [once(), once(), once()].sort((a, b) => a - b)[1] as number;
}

const { positionals } = parseArgs({ allowPositionals: true });
for (const name of positionals.length > 0 ? positionals : Object.keys(situations)) {
  const files = situations[name]?.();
  if (!files) throw new Error(`Choose among ${Object.keys(situations).join(', ')}.`);
  const cwd = scratchFolder('planning');
  writeFiles(cwd, files);
  execFileSync('git', ['init', '--quiet'], { cwd });
  const seconds = secondsToList(cwd);
  const lines = Object.values(files).reduce((sum, text) => sum + text.split('\n').length, 0);
  console.log(
    JSON.stringify({ name, lines, seconds: +seconds.toFixed(1), linesPerSecond: Math.round(lines / seconds) }),
  );
}
