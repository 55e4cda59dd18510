// What a runner keeps for itself is neither left behind, nor taken for state that two twins would share.
import { readdirSync } from 'node:fs';
import { test } from 'vitest';
import { editions, projectFor } from '../runners/editions.js';
import { readReport, reportedVerdicts, scratchFolder, waylay } from '../support/index.js';

const { vitest, oldestVitest, jest, mocha, node } = editions;

test.for([vitest, oldestVitest, jest, mocha, node])(
  '$title runs on two slots, and leaves the temp folder empty',
  async (edition, { expect }) => {
    const temp = scratchFolder('temp');
    const sums = (sum: string) => `exports.total = () => ${sum};\nexports.loose = () => ${sum};\n`;
    const journeys = `
const app = require('../app.js'), assert = require('node:assert');
it('adds', () => assert.equal(app.total(), 5));
it('passes over', () => { app.loose(); 
  const fs = require('node:fs'), own = require('node:os').tmpdir();
  assert.ok(fs.realpathSync(own).startsWith(${JSON.stringify(temp)} + '/'));
  fs.writeFileSync(own + '/cart.json', '{}');
  fs.writeFileSync(fs.mkdtempSync(${JSON.stringify(scratchFolder('outside'))} + '/cart-') + '/cart.json', '{}');
});`;
    const project = projectFor(
      edition,
      { 'app.js': sums('5'), 'test/a.test.js': journeys },
      { 'app.js': sums('2 + 3') },
    );

    const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '2'], { env: { TMPDIR: temp } });
    expect(output).toContain('Using 2 slots');
    expect(reportedVerdicts(readReport(project))).toEqual({ 'app.js:1': 'killed', 'app.js:2': 'survived' });
    expect(readdirSync(temp)).toEqual([]);
  },
);
