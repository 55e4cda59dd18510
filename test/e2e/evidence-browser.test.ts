import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findOnPath } from '../../bench/setup/system.mjs';
import { evidenceOf } from '../evidence/pull-requests.js';
import { makeProject, repository, scratchFolder } from '../support/index.js';

const config = `export default {
  use: { baseURL: 'http://127.0.0.1:4570', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', url: 'http://127.0.0.1:4570' },
};`;
const server = (total: number) => `import { createServer } from 'node:http';
const script = "fetch('/api/total').then((it) => it.text()).then((text) => { history.pushState(0, '', '/paid'); document.body.append(text); })";
const bodies = { '/api/total': '${total}', '/cart.js': script, '/cart': '<!doctype html><body><script src="/cart.js"></script>' };
createServer((request, response) => response.end(bodies[request.url])).listen(4570);`;
const journey = `import { expect, test } from '@playwright/test';
test('the cart shows its total', async ({ page }) => {
  await page.goto('/cart');
  await page.waitForURL('/paid');
  expect(await page.innerText('body')).toBe('40');
});`;

/** Playwright films with an ffmpeg that it looks for among its browsers. The system's will do. */
function browsersWith(ffmpeg: string | undefined): string {
  const folder = scratchFolder('browsers');
  const { browsers } = JSON.parse(readFileSync(join(repository, 'node_modules/playwright-core/browsers.json'), 'utf8'));
  const own = join(folder, `ffmpeg-${browsers.find(({ name }: { name: string }) => name === 'ffmpeg').revision}`);
  mkdirSync(own);
  if (ffmpeg) for (const name of ['ffmpeg-linux', 'ffmpeg-mac']) symlinkSync(ffmpeg, join(own, name));
  return folder;
}

it('shows the pages and requests of a Playwright journey, and keeps its traces and videos', async () => {
  const base = { 'playwright.config.js': config, 'server.js': server(50) };
  const project = makeProject({ 'server.js': server(40), 'e2e/cart.spec.js': journey }, base);
  const ffmpeg = findOnPath('ffmpeg');
  const { status, evidence, section } = await evidenceOf(project, [], {
    PLAYWRIGHT_BROWSERS_PATH: browsersWith(ffmpeg),
  });

  expect(status).toBe(0);
  const [proof] = evidence.journeys;
  expect(proof).toMatchObject({ finding: 'fail-to-pass', pages: ['/cart', '/paid'], requests: ['GET /api/total'] });
  for (const side of ['before', 'after'] as const) {
    const { traces = [], videos = [] } = proof?.recordings?.[side] ?? {};
    const signatures = [...traces, ...videos].map((path) => readFileSync(join(project, path)).toString('hex', 0, 4));
    expect(signatures).toEqual(ffmpeg ? ['504b0304', '1a45dfa3'] : ['504b0304']);
    expect(section('Journey evidence')).toContain(`${side}/trace.zip`);
  }
  expect(section('Not verified').includes('There are no videos')).toBe(!ffmpeg);
});
