// Runs journeys that change data on one slot, twice.
import { join } from 'node:path';
import { expect } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { linkPackages, makeProject, repository } from './index.js';

const drivers = join(repository, 'test/support/store-drivers');

/** Each journey can pass only once on one copy. They must all pass, on one fresh twin after another. */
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
  await onBench(project, [], async (bench) => {
    for (const attempt of [bench.map, await bench.attempt({ goesOn: () => true })]) {
      expect([attempt.startFailure, ...attempt.runs.map(({ failure }) => failure?.message)].filter(Boolean)).toEqual(
        [],
      );
      expect(outcomes(attempt)).toEqual(Object.keys(journeys).map((title) => `${title} passed`));
      expect(attempt.environment.filter(({ kind }) => kind === 'connect' || kind === 'outside')).toEqual([]);
    }
  });
}
