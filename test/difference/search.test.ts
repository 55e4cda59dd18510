// The explainer, on a model of a slot whose journeys each answer one request, or show some pages.
import { expect, test } from 'vitest';
import { Controls } from '../../src/difference/controls.js';
import { DifferenceSearch } from '../../src/difference/search.js';
import { TrialRecorder } from '../../src/difference/trial-recorder.js';
import { noCoverage } from '../../src/slot/coverage.js';
import { answering, recording, showing } from '../recording/samples.js';

const suite = ['a', 'b', 'c'].map((id) => ({ id, needs: [], cleanup: [] }));

/** `answer` is told the journey, how many ran before it, whether the mutant is on, and the attempt's number and mode. */
async function search(answer, stepsOf = (body) => [answering('POST /', body)]) {
  const journeys = suite.slice(1);
  const made = [];
  let clock = 0;
  function record(chosen, isOn, mode = 'passive') {
    clock++;
    const one = ({ id }, before) => [
      id,
      { ...recording(...stepsOf(answer({ id, before, isOn, clock, mode }))), journey: id },
    ];
    return new Map(chosen.map(one));
  }
  async function attempt({ journeys, site, record: mode }) {
    made.push(`${site === undefined ? 'control' : 'trial'} ${journeys.map(({ id }) => id).join('')} ${mode}`);
    return { recordings: record(journeys, site !== undefined, mode) };
  }
  const map = record(suite, false);
  const trial = {
    request: { journeys, site: 0, start: 'fresh', record: 'passive' },
    recordings: record(journeys, true),
  };
  const found = await new DifferenceSearch(trial, map, new Controls(attempt), attempt).run();
  return { found: found.map((one) => `${one.journey} ${one.without} → ${one.with}`), made };
}

test('a trial that went as the map did needs no further attempt', async () => {
  expect(await search(() => 'same')).toEqual({ found: [], made: [] });
});

test('a difference costs one control, of no more journeys than show it', async () => {
  expect(await search(({ isOn, clock }) => `order ${clock}: ${isOn ? -12 : 12}`)).toEqual({
    found: ['b order [varies]: 12 → order [varies]: -12'],
    made: ['control b passive'],
  });
});

test('what earlier journeys left for the map is not laid to the mutant', async () => {
  expect((await search(({ before }) => ({ orders: Array(before).fill('tea') }))).found).toEqual([]);
});

test('nor does it hide what the mutant did to the same value', async () => {
  expect((await search(({ before, isOn }) => `${before + (isOn ? 5 : 0)} orders`)).found).toEqual([
    'b 0 orders → 5 orders',
  ]);
});

test('noise in an early journey does not hide a difference in a later one', async () => {
  const { found } = await search(({ id, isOn, clock }) => (id === 'b' ? `ticket ${clock}` : `paid: ${isOn}`));
  expect(found).toEqual(['c paid: false → paid: true']);
});

test('a clock that ticks between the attempts is no difference, and a date that the mutant moves is one', async () => {
  for (let tick = 1; tick < 8; tick++)
    expect((await search(({ clock, before }) => `${before} at 10:0${Number(clock > tick)}`)).found).toEqual([]);
  expect((await search(({ isOn }) => `due 2030-01-0${isOn ? 2 : 1}`)).found).toEqual([
    'b due 2030-01-01 → due 2030-01-02',
  ]);
});

test('a duration that was the same by chance is put to the test', async () => {
  expect((await search(({ clock }) => `took ${[2, 4].includes(clock) ? 4 : 3} ms`)).found).toEqual([]);
});

const asIs = (steps) => steps;
const [item, twice] = ['- checkbox "Tea"', '- checkbox "Tea"\n- button "Tea"'];

test.each([
  ['as its journey ends', [item, twice]],
  ['in two readings in a row', [twice, twice, item]],
])('an element on its way out, which the trial caught %s, is no difference', async (_, caught) => {
  const pages = ({ isOn, mode }) => caught.map((tree) => showing(isOn && mode === 'passive' ? tree : item));
  expect((await search(pages, asIs)).found).toEqual([]);
});

test('nor is one that a patient trial caught too, before an assertion, unless every trial does', async () => {
  const caughtUntil = (last) => (run) => [
    showing(run.isOn && run.clock <= last ? twice : item),
    showing(item, { atRest: run.mode === 'patient' }),
  ];
  expect((await search(caughtUntil(7), asIs)).found).toEqual([]);
  expect((await search(caughtUntil(Infinity), asIs)).found).toEqual(['b undefined → Tea']);
});

test('an element that is still there at rest costs one patient trial, and a new value costs none', async () => {
  const ending = (without, withIt) => (run) => [
    showing(run.isOn ? withIt : without, { atRest: run.mode === 'patient' }),
  ];
  expect(await search(ending(item, twice), asIs)).toMatchObject({
    found: ['b undefined → Tea'],
    made: ['control b passive', 'control b patient', 'trial b patient', 'control b patient'],
  });
  expect((await search(ending('- text: 5', '- text: 6'), asIs)).made).toEqual(['control b passive']);
});

test('after a failure nothing is recorded, and a mutant that survives all the same is recorded anew', async () => {
  const modes = [];
  const hit = { ...noCoverage(), realms: new Set(['server']), differed: true };
  const recorder = new TrialRecorder({ site: {}, coverage: hit, killers: [] }, async ({ record }) => {
    const runs = [{ status: modes.push(record) === 1 ? 'failed' : 'passed' }];
    return { runs, sites: new Map([[0, hit]]), recordings: record && new Map() };
  });
  for (const start of ['fresh', 'warm', 'fresh']) await recorder.forJudge({ journeys: suite, site: 0, start });
  expect(modes).toEqual(['passive', undefined, undefined]);
  for await (const { request } of recorder.trials()) expect(request.record).toBe('passive');
  expect(modes).toHaveLength(4);
});
