// What an attempt records of a page, and that recording leaves the journeys alone.
import { expect, test } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { makeProject, useOldestPlaywright } from '../support/index.js';

const server = `import { createServer } from 'node:http';
const page = \`<title>Shop</title><a href="help?a=1" title="Opens the manual">Help</a><form action="/pay" method="post"><input name="action"></form>
<button>Save</button><button>Ask</button><p data-testid="notice"></p><script src="/app.js"></script>\`;
const script = \`const [save, ask] = document.querySelectorAll('button');
const say = (text) => { document.querySelector('p').textContent = text; };
save.onclick = async () => {
  say('Saving');
  history.pushState(null, '', '/saving');
  location.hash = 'now';
  say(await (await fetch('/save', { method: 'POST' })).text());
};
ask.onclick = () => say(confirm('Sure?') ? 'Yes' : 'No');
new EventSource('/events');\`;
createServer(({ url }, response) => {
  if (url === '/') return response.writeHead(302, { location: '/shop' }).end();
  if (url === '/save') return setTimeout(() => response.end('Saved: 2 items'), 400);
  if (url === '/events') return response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\\n');
  const headers = { 'content-security-policy': "default-src 'self'", 'content-type': url === '/app.js' ? 'text/javascript' : 'text/html' };
  response.writeHead(200, headers).end(url === '/app.js' ? script : page);
}).listen(4391);
`;

const journeys = `import { expect, test } from '@playwright/test';
import { press } from './shop-page.js';
test.beforeEach(({ page }) => page.goto('/'));
test('saves', async ({ page }) => {
  await test.step('saving', async () => {
    await press(page, 'Save');
    await expect(page.getByTestId('notice')).toHaveText('Saving');
  });
});
test('answers a dialog under a fake clock, and closes its page', async ({ page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const asked = page.waitForEvent('dialog');
  const pressed = press(page, 'Ask');
  await (await asked).accept();
  await pressed;
  await page.close();
});
`;

test.each(['newest', 'oldest'])('the pages are recorded step by step with the %s Playwright', async (version) => {
  const project = makeProject({
    'server.js': server,
    'a.spec.js': journeys,
    'shop-page.js': `export async function press(page, name) { await page.getByRole('button', { name }).click(); }`,
    'playwright.config.js': `export default {
      use: { baseURL: 'http://127.0.0.1:4391', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
      webServer: { command: 'node server.js', port: 4391 },
    };`,
  });
  if (version === 'oldest') useOldestPlaywright(project);
  await onBench(project, [], async (bench) => {
    const attempt = await bench.attempt({ record: version === 'oldest' ? 'passive' : 'patient', goesOn: () => true });
    expect(outcomes(attempt)).toEqual(outcomes(bench.map));
    const [saves, answers] = (attempt.recordings ?? new Map()).values();
    expect([saves.passed, answers.passed]).toEqual([true, true]);
    const steps = saves.steps.filter(({ place }) => place);
    expect(steps.map(({ place, action }) => [place.line, action])).toEqual([
      [6, 'Save'],
      [7, undefined],
    ]);
    const visits = saves.steps.flatMap((step) => step.visits.map(({ address }) => address.split(':4391')[1]));
    expect(visits).toEqual(['/shop', '/saving', '/saving#now']);
    const requests = saves.steps.flatMap((step) => step.exchanges.map(({ method, address }) => `${method} ${address}`));
    expect(requests).toEqual(['GET /', 'GET /shop', 'GET /events', 'POST /save']);
    expect(steps[1].pages).toMatchObject([
      {
        title: 'Shop',
        hints: [{ text: 'Help', attribute: 'title', value: 'Opens the manual' }],
        tree: expect.stringContaining('Saved: 2 items'),
        testIds: [{ testId: 'notice', text: 'Saved: 2 items' }],
        links: [{ address: 'http://127.0.0.1:4391/help?a=1', text: 'Help' }],
        forms: [{ address: 'http://127.0.0.1:4391/pay', method: 'POST' }],
      },
    ]);
    expect(answers.steps.flatMap(({ pages }) => pages).at(-1).tree).toContain('Yes');
  });
});

test('a patient recording waits for an element to fade out, but not for a spinner', async () => {
  const project = makeProject({
    'a.spec.js': `import { test } from '@playwright/test';
test('removes', async ({ page }) => {
  await page.setContent('<i>Spinner</i><button>Remove</button>');
  await page.evaluate(() => {
    const [spinner, button] = document.querySelectorAll('i, button');
    spinner.animate({ opacity: 0.5 }, { duration: 300, iterations: Infinity });
    button.onclick = () => button.animate({ opacity: 0 }, 900).finished.then(() => button.remove());
  });
  await page.getByRole('button').click();
});
`,
    'playwright.config.js': 'export default { use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } } };',
  });
  await onBench(project, [], async (bench) => {
    const { recordings = new Map() } = await bench.attempt({ record: 'patient' });
    const [{ steps }] = recordings.values();
    expect(steps.flatMap(({ pages }) => pages).at(-1)).toMatchObject({ tree: '- text: Spinner', atRest: true });
  });
});
