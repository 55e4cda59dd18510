// The deal of mutants into shards.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shard } from '../../src/cli/options.js';
import { openProject } from '../../src/project/project.js';
import { planForShard } from '../../src/scale/shard.js';
import { split } from '../../src/scale/split.js';
import { planFor } from '../../src/session/plan.js';
import { commitAll, makeProject, writeFiles } from '../support/index.js';

test('every mutant is in one shard, and no shard is ahead by more than one mutant', () => {
  const law = fc.property(
    fc.array(fc.integer({ min: 1, max: 6 })),
    fc.integer({ min: 1, max: 9 }),
    (weights, count) => {
      const costs = new Map(weights.map((cost, index) => [String(index), cost]));
      const shards = split(costs, count).map((ids) => [...ids]);
      expect(shards.flat().sort()).toEqual([...costs.keys()].sort());
      const loads = shards.map((ids) => ids.reduce((sum, id) => sum + (costs.get(id) ?? 0), 0));
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(0, ...weights));
    },
  );
  fc.assert(law, { seed: 9 });
});

test('a line that runs at load costs more, and a kill counts only once it is committed', async () => {
  const functions = ['a', 'b', 'c'].map((name) => `export const ${name} = (x, y) => x + y;\n`).join('');
  const project = await openProject(makeProject({ 'app.js': `${functions}export const limit = a(1) + b(2);\n` }));
  const whole = await planFor(project, {});
  async function firstShare() {
    const { plan } = await planForShard(project, whole, { shard: { index: 1, count: 2 } });
    return plan.files.flatMap(({ mutants }) => mutants.map(({ location }) => location.start.line));
  }
  expect(await firstShare()).toEqual([4]);
  writeFiles(project.dir, { [`.waylay/ledger/journey/${whole.files[0]?.mutants[3]?.id}.json`]: '{}' });
  expect(await firstShare()).toEqual([4]);
  commitAll(project.dir, 'Keep the ledger');
  expect(await firstShare()).toEqual([1, 3]);
});

test.each(['0/2', '3/2', '2', '1/0', '-1/2', '1.5/2', 'a/b', '1/1001', ''])('--shard %j is refused', (text) => {
  expect(() => shard(text)).toThrow(/Give I\/N/);
});
