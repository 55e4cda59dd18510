// Each kind of bad input gets a cause and a remedy, and no stack trace.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  makeProject,
  readOutput,
  readReport,
  scratchFolder,
  smallApp,
  sum,
  waylay,
  writeFiles,
} from '../support/index.js';

const port = 4363;
const app = sum('total');
const journeys = "test('adds', ({ request }) => call(request, 'total'));";
const withPlaywright = (version: string) => {
  const project = smallApp({ port, app, journeys });
  rmSync(join(project, 'node_modules/@playwright/test'));
  writeFiles(project, { 'node_modules/@playwright/test/package.json': JSON.stringify({ version }) });
  return project;
};

test.each([
  ['no repository', () => scratchFolder('plain'), /not .*git repository/i],
  ['an unknown ref', () => makeProject({ 'app.js': app }), /nowhere/, 'nowhere'],
  ['no suite', () => makeProject({ 'app.js': app }), /No suite.*\n.*--command/],
  [
    'a misspelt key',
    () => makeProject({ 'app.js': app, 'waylay.config.json': '{ "wrokers": 2 }' }),
    /wrokers.*"workers"/s,
  ],
  ['too old a Playwright', () => withPlaywright('1.30.0'), /1\.30\.0 is not supported.*\nUpgrade/],
  ['a Playwright of another major version', () => withPlaywright('2.0.0'), /2\.0\.0 is not supported/],
  [
    'no browser',
    () =>
      smallApp({
        port,
        app,
        journeys: "test('opens', ({ page }) => page.goto('/'));",
        config: "use: { launchOptions: { executablePath: '/no/such/chromium' } }",
      }),
    /no browser.*\n.*playwright install/,
  ],
  [
    'an app that does not start',
    () => smallApp({ port, app, journeys, files: { 'server.js': "throw new Error('No database');" } }),
    /did not start.*No database.*run by itself/s,
  ],
])('%s', async (_, prepare, message, base = 'main') => {
  const { status, stderr } = await waylay(prepare(), ['run', '--base', base]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(2);
});

test('a change with no mutants starts nothing, says why, and still reports', async () => {
  const project = makeProject({ 'README.md': 'Hello\n', 'app.js': "console.log('up');\n" });
  const { status, stdout } = await waylay(project, ['run', '--base', 'main']);
  expect(status).toBe(0);
  expect(stdout).toContain('1 arid');
  expect(readReport(project)).toMatchObject({ outcome: { kind: 'done', score: null }, runners: [] });
  for (const name of ['mutation.json', 'summary.md', 'report.html']) expect(readOutput(project, name)).not.toBe('');
});
