// How many slots a run opens.
import { expect, test } from 'vitest';
import { cpuQuota } from '../../src/engine/machine.js';
import { slotsAtStart, wantsAnotherSlot } from '../../src/engine/slot-count.js';
import { scratchFolder, writeFiles } from '../support/index.js';

const plenty = { workMs: 600_000, setUpMs: 5000, freeBytes: 64 * 1024 ** 3 };

test.each([
  [{ 'cpu.max': '150000 100000\n' }, 1.5],
  [{ 'cpu.max': 'max 100000\n' }, Number.POSITIVE_INFINITY],
  [{ 'cpu/cpu.cfs_quota_us': '200000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 2],
  [{ 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, Number.POSITIVE_INFINITY],
  [{}, Number.POSITIVE_INFINITY],
])('a container with %j may use %d cores', (files, cores) => {
  const folder = scratchFolder('cgroup');
  writeFiles(folder, files);
  expect(cpuQuota(folder)).toBe(cores);
});

test.each([
  ['one for each core', plenty, 4, 4],
  ['one more, where each mutant is so quick that a timeout is much of it', { ...plenty, workMs: 100_000 }, 4, 5],
  ['one, on half a core', plenty, 0.5, 1],
  ['six at most', plenty, 64, 6],
  ['as many as the memory holds', { ...plenty, freeBytes: 2 * 1024 ** 3 }, 4, 2],
  ['one, where a build takes longer than the work', { ...plenty, setUpMs: 600_000 }, 4, 1],
])('a run starts with slots: %s', (_, load, cores, slots) => {
  expect(slotsAtStart(load, cores, 10)).toBe(slots);
});

test('another slot is added only with CPU, memory and work to spare', () => {
  expect(wantsAnotherSlot(plenty, 2, 1)).toBe(true);
  expect(wantsAnotherSlot(plenty, 2, 0.1)).toBe(false);
  expect(wantsAnotherSlot(plenty, 8, 1)).toBe(false);
  expect(wantsAnotherSlot({ ...plenty, freeBytes: 1024 ** 3 }, 2, 1)).toBe(false);
  expect(wantsAnotherSlot({ ...plenty, workMs: 20_000 }, 2, 1)).toBe(false);
});
