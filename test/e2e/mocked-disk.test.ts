// A suite may swap the whole file system for a mock. The probes and the runner's host must still reach their files.
import { expect, test } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { editions, projectFor } from '../runners/editions.js';
import { app, siteOf } from '../runners/shop.js';

const suite = `const assert = require('node:assert'), fs = require('node:fs'), mock = require('mock-fs'), app = require('../app.js');
describe('desk', () => {
  before(() => mock({ desk: { 'a.txt': 'milk' } }));
  after(() => mock.restore());
  it('prices', () => assert.strictEqual(app.price(), 5));
  it('still has its mock', () => assert.strictEqual(fs.readFileSync('desk/a.txt', 'utf8'), 'milk'));
});
`;

test.each([editions.mocha, editions.jest])('mock-fs under $title', async (edition) => {
  const project = projectFor(edition, { 'test/desk.test.js': suite });
  await onBench(project, [{ path: 'app.js', code: app }], async (bench) => {
    expect(outcomes(bench.map)).toEqual(['prices passed', 'still has its mock passed']);
    expect(bench.map.sites.get(siteOf('price'))?.journeys.size).toBe(1);
    const trial = await bench.attempt({ site: siteOf('price'), record: 'passive', goesOn: () => true });
    expect(outcomes(trial)).toEqual(['prices failed', 'still has its mock passed']);
  });
});
