import { expect, test } from 'vitest';
import { judgeAll } from '../../src/engine/judge-all.js';

test('the progress counts every mutant once, though one is unreached and another is judged again', async () => {
  const sites = ['unreached', 'steady', 'doubted'].map((name, id) => ({ id, mutant: { id: name } }));
  const shares = new Set();
  const judged = [];
  const engine = {
    context: {
      signal: new AbortController().signal,
      onProgress: ({ kind, done, total }) => kind === 'judging' && shares.add(`${done}/${total}`),
    },
    instrumented: { sites, unplaced: new Map() },
    history: {
      reaching: ({ id }) => (id > 0 ? [{ id: 'journey' }] : []),
      plainSourceJourneys: () => [],
      costOf: () => 1000,
      isInDoubt: (_, { mutant }) => mutant.id === 'doubted' && judged.length < 3,
    },
    judgeUnreached: async () => new Map([[0, { kind: 'unreached' }]]),
    addSlotsFor() {},
    async each(mutants, work) {
      for (const mutant of mutants) await work(mutant);
    },
    async judge({ mutant }) {
      judged.push(mutant.id);
      return { verdict: { kind: 'survived' }, trials: [] };
    },
  };
  await judgeAll(
    engine,
    sites.map(({ mutant }) => mutant),
  );
  expect(judged).toEqual(['steady', 'doubted', 'doubted']);
  expect([...shares]).toEqual(['0/3', '1/3', '2/3', '3/3']);
});
