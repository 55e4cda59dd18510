// Pages that neither Playwright nor Puppeteer drives switch their mutants all the same, with no config and no build for each.
import { once } from 'node:events';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { usePackages, webdriverioConfig } from '../runners/editions.js';
import {
  type Files,
  makeProject,
  readOutput,
  readReport,
  reportedVerdicts,
  repository,
  waylay,
} from '../support/index.js';
import { freePort } from '../support/redis.js';

const page = `const totalOf = (count) => count * 5;
document.querySelector('#total').textContent = 'Total ' + totalOf(2);
`;

function shop(port: number, script: string, files: Files): string {
  const server = `const html = '<p id="total"></p><script src="/page.js"></script>';
require('node:http').createServer((request, response) => {
  response.setHeader('content-type', request.url === '/' ? 'text/html' : 'text/javascript');
  response.end(request.url === '/' ? html : require('node:fs').readFileSync('page.js'));
}).listen(${port}, '127.0.0.1');`;
  const manifest = JSON.stringify({ scripts: { start: 'node server.js', test: 'jest', e2e: script } });
  const base = { 'package.json': manifest, 'server.js': server, 'page.js': page.split('\n')[1], ...files };
  return makeProject({ 'page.js': page }, base);
}

async function run(project: string): Promise<string> {
  const { status, output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect({ status, output }).toEqual({
    status: 0,
    output: expect.stringContaining('the twin runs the "start" script'),
  });
  expect(readOutput(project, 'waylay.log')).toMatch(/"sources":"switched"/);
  expect(readOutput(project, 'waylay.log')).not.toMatch(/forced-on/);
  return output;
}

test('WebdriverIO, beside a dev server on the same port', async () => {
  const port = await freePort();
  const devServer = createServer((_, response) => response.end('The dev server')).listen(port, '127.0.0.1');
  onTestFinished(() => void devServer.close());
  await once(devServer, 'listening');
  const journeys = `it('totals', async () => {
  await browser.url('/');
  await expect($('#total')).toHaveText('Total 10', { wait: 0 });
});`;
  const files = {
    'wdio.conf.js': webdriverioConfig({ baseUrl: `http://localhost:${port}`, waitforTimeout: 200 }),
    'test/shop.test.js': journeys,
  };
  const project = shop(port, 'wdio run wdio.conf.js', files);
  usePackages('webdriverio', project);

  expect(await run(project)).toContain('Using WebdriverIO 9');
  expect(reportedVerdicts(readReport(project))).toEqual({ 'page.js:1': 'killed' });
  expect(readOutput(project, 'report.json')).toMatch(/"file": ?"test\/shop.test.js",\s*"line": ?3/);
});

test('a stand-in for Cypress, by spec file', async () => {
  const port = await freePort();
  const e2e = { baseUrl: `http://localhost:${port}`, specPattern: 'e2e/*.cy.js', excludeSpecPattern: 'draft.*' };
  const project = shop(port, 'cypress run --record --key made-up --browser chromium', {
    'cypress.config.js': `module.exports = ${JSON.stringify({ e2e })};`,
    'e2e/total.cy.js': "\ncy.contains('Total 10');",
    'e2e/draft.cy.js': "\ncy.contains('Nothing');",
    'node_modules/cypress/package.json': '{ "version": "15.13.0" }',
    'node_modules/cypress/bin/cypress': `#!/usr/bin/env node\n${readFileSync(join(repository, 'test/support/cypress-stand-in.cjs'))}`,
  });
  chmodSync(join(project, 'node_modules/cypress/bin/cypress'), 0o755);
  symlinkSync('../cypress/bin/cypress', join(project, 'node_modules/.bin/cypress'));

  expect(await run(project)).toContain('Using Cypress 15.13.0, as the "e2e" script runs it');
  expect(reportedVerdicts(readReport(project))).toEqual({ 'page.js:1': 'killed' });
  expect(readOutput(project, 'report.json')).toMatch(/"file": ?"e2e\/total.cy.js",\s*"line": ?2/);
  expect(readOutput(project, 'report.json')).not.toContain('draft.cy.js');
});
