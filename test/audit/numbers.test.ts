// The smallest set, the seeded sample and its interval.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { smallestCover } from '../../src/audit/cover.js';
import { intervalOf, shuffled } from '../../src/audit/sample.js';

const member = fc.record({ ms: fc.nat(50), kills: fc.uniqueArray(fc.nat(12)).map((kills) => new Set(kills)) });
const killsOf = (members: readonly { kills: Set<number> }[]) => new Set(members.flatMap(({ kills }) => [...kills]));

test('the smallest set keeps every kill, and has no journey to spare', () => {
  const law = fc.property(fc.array(member), (members) => {
    const cover = smallestCover(members);
    expect(killsOf(cover)).toEqual(killsOf(members));
    for (const one of cover)
      expect(killsOf(cover.filter((other) => other !== one)).size).toBeLessThan(killsOf(cover).size);
  });
  fc.assert(law, { seed: 6 });
});

test('the smallest set takes the faster of two equals', () => {
  const [slow, fast] = [90, 10].map((ms) => ({ ms, kills: new Set([1]) }));
  expect(smallestCover([slow, fast].flatMap((one) => one ?? []))).toEqual([fast]);
});

const ids = Array.from({ length: 400 }, (_, index) => String(index));

test('a sample depends on the seed, and not on the order of the mutants', () => {
  expect(shuffled(ids.toReversed(), String, 1)).toEqual(shuffled(ids, String, 1));
  expect(shuffled(ids, String, 2).slice(0, 20)).not.toEqual(shuffled(ids, String, 1).slice(0, 20));
});

test("the interval is Wilson's for a large app, and closes when the sample is all of it", () => {
  expect(intervalOf(8, 10, 1e9).map((end) => end.toFixed(3))).toEqual(['0.490', '0.943']);
  expect(intervalOf(8, 10, 10)).toEqual([0.8, 0.8]);
});

test.each([20, 200])('the interval of a sample of %i holds the true score about 95 times in 100', (size) => {
  const isKilled = (id: string) => Number(id) < 280;
  const held = Array.from({ length: 200 }, (_, seed) => {
    const [low, high] = intervalOf(
      shuffled(ids, String, seed).slice(0, size).filter(isKilled).length,
      size,
      ids.length,
    );
    return low <= 0.7 && 0.7 <= high;
  }).filter(Boolean).length;
  expect(held).toBeGreaterThanOrEqual(182);
  expect(held).toBeLessThan(200);
});
