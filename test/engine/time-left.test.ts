import { afterEach, expect, test, vi } from 'vitest';
import { TimeLeft } from '../../src/engine/time-left.js';

afterEach(() => vi.useRealTimers());

/** Each mutant is expected to take 10 s. Gives the seconds that are left once these have been judged, one after another. */
function secondsLeftAfter(mutants: number, seconds: number[]) {
  vi.useFakeTimers({ toFake: ['performance'] });
  const sites = Array.from({ length: mutants }, (_, id) => ({ id }));
  const timeLeft = new TimeLeft(new Map(sites.map((site) => [site, 10_000])));
  for (const [index, taken] of seconds.entries()) {
    timeLeft.begin(sites[index]);
    vi.advanceTimersByTime(taken * 1000);
    timeLeft.end(sites[index]);
  }
  return timeLeft.ms / 1000;
}

test('one slow start does not multiply the time that is left', () => {
  expect(secondsLeftAfter(11, [30])).toBe(140);
});

test('estimates that keep being too low are corrected', () => {
  expect(secondsLeftAfter(46, Array(36).fill(30))).toBe(280);
});
