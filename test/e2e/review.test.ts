// `waylay review`, in Chromium.
import { request } from 'node:http';
import { type Browser, type BrowserContextOptions, chromium, expect } from '@playwright/test';
import { afterAll, beforeAll, onTestFinished, test } from 'vitest';
import { readMarks } from '../../src/feedback/marks.js';
import { serveReview } from '../../src/feedback/review/server.js';
import { writeReports } from '../../src/report/write.js';
import { reviewing } from '../feedback/reviewing.js';
import { judge } from '../github/pull-request.js';
import { startWaylay } from '../support/index.js';

const markup = '</script><img src=x onerror=console.log(1)>';
const source = `import { jot } from 'jot';
jot(first);
jot(second);
pay(total);
jot('${markup}', third);
console.error(fourth);
`;

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
});

afterAll(() => browser?.close());

async function reported() {
  const project = reviewing({ 'a.js': source });
  await writeReports(project, await judge(project.dir));
  const marks = () =>
    readMarks(project)
      .map(({ code, word, reason = '' }) => `${code} ${word} ${reason}`.trim())
      .sort();
  return { ...project, marks };
}

async function served() {
  const project = await reported();
  const { url, close } = await serveReview(await project.open());
  onTestFinished(close);
  return { ...project, url };
}

/** Every test also proves that the page throws nothing, and asks no other server. */
async function open(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage(options);
  const trouble: string[] = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('request', (asked) => asked.url().startsWith(url) || trouble.push(asked.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  await expect(page.getByRole('article').first()).toBeFocused({ timeout: 30_000 });
  return page;
}

const soon = expect.configure({ timeout: 30_000 });

test('one key marks and moves on, and another undoes it', async () => {
  const { url, marks } = await served();
  const page = await open(url);
  await page.keyboard.type('rOnly a note\nuup');
  await soon(page.locator('#tally')).toHaveText('3 of 4 marked');
  expect(marks()).toEqual([
    'jot(first); unproductive Only a note',
    'jot(second); unproductive',
    'pay(total); productive',
  ]);
  await soon(page.getByRole('article').nth(3)).toBeFocused();

  await page.keyboard.type('zz');
  await soon(page.locator('#tally')).toHaveText('1 of 4 marked');
  await soon(page.getByRole('article').nth(1)).toBeFocused();
  await page.keyboard.type('kp');
  await soon.poll(marks).toEqual(['jot(first); productive Only a note']);

  await page.reload();
  await soon(page.getByRole('button', { pressed: true })).toHaveText(['Productive']);
  await page.getByRole('button', { pressed: true }).click();
  await soon.poll(marks).toEqual([]);
});

test('it previews the rule and every line that it would silence, as text, and writes it only when asked', async () => {
  const { url, stored, takenBy } = await served();
  const page = await open(url);
  await page.keyboard.type('uu');
  await soon(page.locator('.rule li code')).toHaveText(['jot(first);', 'jot(second);', `jot('${markup}', third);`]);
  await soon(page.locator('img')).toHaveCount(0);
  expect(stored('suppressions')).toEqual({});
  await page.getByRole('button', { name: 'Write it down' }).click();
  await soon(page.locator('.rule .badge')).toHaveText('written');
  expect(await takenBy('learned')).toEqual(['a.js:5']);
});

test('a suppressed mutant can be won back, on a phone in the dark', async () => {
  const { url, takenBy } = await served();
  const page = await open(url, { colorScheme: 'dark', viewport: { width: 375, height: 700 } });
  await soon(page.locator('aside')).toHaveCSS('background-color', 'rgb(24, 27, 33)');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  expect(await takenBy('logging')).toEqual(['a.js:6']);
  await page.locator('#suppressed').getByRole('button', { name: 'Productive', exact: true }).click();
  await soon.poll(() => takenBy('logging')).toEqual([]);
});

test('it answers only its own origin, under its secret path', async () => {
  const { url, marks, mutants } = await served();
  const body = JSON.stringify({ id: (await mutants())[0]?.id, word: 'productive' });
  const post = (to: string, headers = {}, text = body) =>
    new Promise((resolve) =>
      request(to, { method: 'POST', headers }, (answer) => resolve(answer.resume().statusCode)).end(text),
    );
  expect(new URL(url).hostname).toBe('127.0.0.1');
  expect(await post(new URL('/mark', url).href)).toBe(403);
  expect(await post(`${url}mark`, { origin: 'http://localhost:1' })).toBe(403);
  expect(await post(`${url}mark`, { host: 'example.test:80' })).toBe(403);
  expect(await post(`${url}mark`, {}, '{')).toBe(400);
  expect(marks()).toEqual([]);
  expect(await post(`${url}mark`)).toBe(200);
});

test('the command prints its address and ends on Ctrl-C, and the page then says that nothing is saved', async () => {
  const review = startWaylay((await reported()).dir, ['review']);
  onTestFinished(() => void review.child.kill());
  let printed = '';
  review.child.stdout?.on('data', (text) => (printed += text));
  await review.printed(/Ctrl-C/);
  const page = await open(printed.match(/http:\S+/)?.[0] ?? '');
  review.child.kill('SIGINT');
  expect((await review.finished).status).toBe(0);
  await page.keyboard.press('u');
  await soon(page.getByRole('alert')).toContainText('nothing is saved');
});
