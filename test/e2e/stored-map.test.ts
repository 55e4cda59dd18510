// The base's map saves running the journeys that a change cannot touch, and never costs a verdict.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  commitAll,
  readReport,
  reportedVerdicts,
  scratchFolder,
  smallApp,
  waylay,
  writeFiles,
} from '../support/index.js';

const app = (total: string, menu: string, more = '') => `export const idle = () => 1;
export const total = () => ${total};
let menu;
const makeMenu = () => ${menu};
export const getMenu = () => (menu ??= makeMenu());
${more}`;

test('only touched journeys are mapped, and cached or unreached lines still get the whole suite', async () => {
  const ran = join(scratchFolder('outside'), 'ran');
  const project = smallApp({
    port: 4367,
    app: app('5', '6'),
    journeys: `test('idles', async ({ request }) => { fs.appendFileSync(${JSON.stringify(ran)}, '.'); await call(request, 'idle'); });
test('adds', async ({ request }) => expect(await call(request, 'total')).toBe(5));
test('warms the menu', ({ request }) => call(request, 'getMenu'));
test('reads the menu', async ({ request }) => expect(await call(request, 'getMenu')).toBe(6));`,
  });
  async function change(source: string) {
    writeFiles(project, { 'app.js': source });
    const { output } = await waylay(project, ['run', '--base', 'HEAD', '--workers', '1']);
    return { output, verdicts: reportedVerdicts(readReport(project)) };
  }
  expect((await waylay(project, ['run', '--map'])).stdout).toContain('4 journeys');
  commitAll(project, 'Keep the folder');

  const small = await change(app('2 + 3', '6'));
  expect(small).toEqual({ output: expect.stringContaining('spared 3 of 4'), verdicts: { 'app.js:2': 'killed' } });
  expect(readFileSync(ran, 'utf8')).toBe('.');
  expect(readReport(project).journeys).toHaveLength(4);

  const cached = await change(app('5', '2 * 3'));
  expect(cached).toEqual({ output: expect.stringContaining('spared 3 of 4'), verdicts: { 'app.js:4': 'killed' } });

  rmSync(ran);
  const unreached = await change(app('5', '6', 'export const unused = () => 2 + 3;\n'));
  expect(unreached.verdicts).toEqual({ 'app.js:6': 'unreached' });
  expect(readFileSync(ran, 'utf8')).toBe('.');
});
