// Runs journeys that change data on one slot, twice.
import { join } from 'node:path';
import { expect } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { linkPackages, makeProject, repository } from './index.js';

const drivers = join(repository, 'test/support/store-drivers');

/**
 * Each journey can pass only once on one copy. They must all pass, on one fresh twin after another.
 * Gives the rows that they changed on the second, each as `change table row`.
 */
export async function expectOwnData(journeys: Record<string, string>, imports: string, files = {}, before = '') {
  const suite = Object.entries(journeys).map(([title, code]) => `test('${title}', async () => { ${code} });`);
  const header = `import assert from 'node:assert';
import { execFileSync, execSync } from 'node:child_process';
import { test } from 'node:test';
const sh = (command) => execSync(command, { encoding: 'utf8' }).trim();`;
  const project = makeProject({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: `${before}node --test a.test.js` } }),
    'a.test.js': [header, imports, ...suite].join('\n'),
    ...files,
  });
  linkPackages(drivers, project);
  let rows: string[] = [];
  await onBench(project, [], async (bench) => {
    const second = await bench.attempt({ goesOn: () => true, record: 'passive' });
    const steps = [...(second.recordings?.values() ?? [])].flatMap(({ steps }) => steps);
    rows = steps.flatMap((step) => step.rows.map(({ change, table, row }) => `${change} ${table} ${row}`));
    for (const attempt of [bench.map, second]) {
      expect([attempt.startFailure, ...attempt.runs.map(({ failure }) => failure?.message)].filter(Boolean)).toEqual(
        [],
      );
      expect(outcomes(attempt)).toEqual(Object.keys(journeys).map((title) => `${title} passed`));
      expect(attempt.environment.filter(({ kind }) => kind === 'connect' || kind === 'outside')).toEqual([]);
    }
  });
  return rows;
}
