// What a run says of where its time went.
import { expect, test } from 'vitest';
import { adviseOnTime } from '../../src/report/time-spent.js';
import { killedBy, mutantAt } from './samples.js';

const trial = (journey, status, ms) => ({ journey, status, ms, control: false, executed: true });
const trials = [trial('killer', 'failed', 10), trial('earlier', 'passed', 80), trial('killer', 'failed', 10)];
const report = {
  files: [{ mutants: [mutantAt('a', [0, 1], { replacement: 'b', verdict: killedBy('killer'), trials })] }],
};

test('`independentJourneys` is named only where it would save a minute', () => {
  expect(adviseOnTime(report, { trialsMs: 100_000 })).toMatch(/^80% of the trials' time .* "independentJourneys"/);
  expect(adviseOnTime(report, { trialsMs: 70_000 })).toBeUndefined();
  expect(adviseOnTime({ ...report, exact: true }, { trialsMs: 100_000 })).toBeUndefined();
  expect(adviseOnTime({ files: [] }, { trialsMs: 100_000 })).toBeUndefined();
});
