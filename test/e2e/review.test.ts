// `waylay review`, in Chromium.
import { request } from 'node:http';
import { type BrowserContextOptions, expect, type Page } from '@playwright/test';
import { describe, onTestFinished, test } from 'vitest';
import { locate } from '../../src/feedback/locate.js';
import { serveReview } from '../../src/feedback/review/server.js';
import { markOf, type Word } from '../../src/marks/mark.js';
import { readMarks, replaceMark } from '../../src/marks/marks.js';
import { writeReports } from '../../src/report/write.js';
import { reviewing } from '../feedback/reviewing.js';
import { calls, judge } from '../github/pull-request.js';
import { accessibilityFaults, deadLinks, expectBackToReturnTo, openPage, phone } from '../report/browser.js';
import { startWaylay } from '../support/index.js';

const markup = '</script><img src=x onerror=console.log(1)>';
const source = `import { jot } from 'jot';
jot(first);
jot(second);
pay(total);
jot('${markup}', third);
console.error(fourth);
`;

async function reported(code = source) {
  const project = reviewing({ 'a.js': code });
  const runAgain = async () => writeReports(project, await judge(project.dir));
  await runAgain();
  /** What `waylay mark` does. With no word, it withdraws. */
  async function markElsewhere(place: string, word?: Word, reason?: string) {
    const { subject, mark } = await locate(await project.open(), place);
    await replaceMark(project, mark, word && markOf(subject, { word, reason }));
  }
  const marks = () =>
    readMarks(project)
      .map(({ code, word, reason = '' }) => `${code} ${word} ${reason}`.trim())
      .sort();
  return { ...project, marks, runAgain, markElsewhere };
}

async function served(code?: string) {
  const project = await reported(code);
  const { url, close } = await serveReview(await project.open());
  onTestFinished(close);
  return { ...project, url };
}

const soon = expect.configure({ timeout: 30_000 });

async function open(url: string, options?: BrowserContextOptions) {
  const page = await openPage(url, options);
  await soon(page.locator('#tally')).toHaveText(/marked/);
  return page;
}

const cardAt = (page: Page, line: number) => page.getByRole('article', { name: `a.js:${line}`, exact: true });
const button = (page: Page, line: number, name: string) =>
  cardAt(page, line).getByRole('button', { name, exact: true });
const reasonAt = (page: Page, line: number) => cardAt(page, line).getByRole('textbox');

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
  await button(page, 2, 'Withdraw').click();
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
  const page = await open(url, { colorScheme: 'dark', ...phone });
  await soon(page.locator('aside')).toHaveCSS('background-color', 'rgb(24, 27, 33)');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  expect(await takenBy('logging')).toEqual(['a.js:6']);
  await page.locator('#suppressed').getByRole('button', { name: 'Productive', exact: true }).click();
  await soon.poll(() => takenBy('logging')).toEqual([]);
});

describe('a reason', () => {
  test('is saved as it is typed, and a click on the chosen word withdraws nothing', async () => {
    const { url, marks } = await served();
    const page = await open(url);
    await button(page, 2, 'Unproductive').click();
    await reasonAt(page, 2).pressSequentially('Only a note');
    await button(page, 3, 'Productive').click();
    await page.reload();
    await soon(reasonAt(page, 2)).toHaveValue('Only a note');
    await reasonAt(page, 2).fill('Another note');
    await button(page, 2, 'Unproductive').click();
    await soon.poll(marks).toEqual(['jot(first); unproductive Another note', 'jot(second); productive']);
  });

  test('is dropped by Escape, undone as a whole, and kept over a reload while it has no mark', async () => {
    const { url, marks } = await served();
    const page = await open(url);
    await page.keyboard.type('rDraft');
    await page.reload();
    await soon(page.locator('.unsaved input')).toHaveValue('Draft');
    await button(page, 2, 'Unproductive').click();
    await soon.poll(marks).toEqual(['jot(first); unproductive Draft']);
    await reasonAt(page, 2).fill('Dropped');
    await soon.poll(marks).toEqual(['jot(first); unproductive Dropped']);
    await page.keyboard.press('Escape');
    await soon.poll(marks).toEqual(['jot(first); unproductive Draft']);
    await reasonAt(page, 2).press('End');
    await page.keyboard.type(' and more\n', { delay: 20 });
    await soon.poll(marks).toEqual(['jot(first); unproductive Draft and more']);
    await page.keyboard.press('z');
    await soon(reasonAt(page, 2)).toHaveValue('Draft');
  });

  test('is not overwritten by a second tab, unless that is asked for', async () => {
    const { url, marks } = await served();
    const [first, second] = [await open(url), await open(url)];
    await first.keyboard.type('rOne\nurTwo\nu');
    await soon.poll(marks).toHaveLength(2);
    await reasonAt(second, 3).fill('Mine');
    await button(second, 3, 'Productive').click();
    await soon(second.getByRole('alert')).toContainText('a.js:3 has been given a reason elsewhere: “Two”');
    expect(marks()).toContain('jot(second); unproductive Two');
    await second.getByRole('button', { name: 'Replace it with my reason' }).click();
    await soon.poll(marks).toContain('jot(second); productive Mine');
    await button(first, 3, 'Withdraw').click();
    await soon(first.getByRole('alert')).toContainText('“Mine”');
    await button(second, 2, 'Productive').click();
    await soon.poll(marks).toEqual(['jot(first); productive One', 'jot(second); productive Mine']);
  });
});

describe('the files are the only truth', () => {
  const named = (name: string) => `export function ${name}() {\n  pay(total);\n  ship(order);\n}\n`;

  test('a mark follows a renamed function, keeps its reason, and is undone on its new card', async () => {
    const { url, marks, write, runAgain } = await served(named('before'));
    const [page, older] = [await open(url), await open(url)];
    await page.keyboard.type('jrMoney\np');
    await soon.poll(marks).toEqual(['pay(total); productive Money']);
    write({ 'a.js': `\n${named('after')}` });
    await runAgain();
    await page.reload();
    await soon(button(page, 3, 'Productive')).toHaveAttribute('aria-pressed', 'true');
    await button(page, 3, 'Unproductive').click();
    await soon.poll(marks).toEqual(['pay(total); unproductive Money']);
    await page.keyboard.type('zz');
    await soon(page.locator('#status')).toHaveText('Undone: a.js:3 is not marked.');
    expect(marks()).toEqual([]);
    await button(older, 2, 'Productive').click();
    await soon(older.getByRole('alert')).toContainText('A newer run has replaced this page');
  });

  test('a mark made on newer code shows on the older card, once the window has the focus again', async () => {
    const { url, write, markElsewhere } = await served(named('before'));
    const page = await open(url);
    write({ 'a.js': named('after') });
    await markElsewhere('a.js:2', 'unproductive', 'From the terminal');
    await page.evaluate("dispatchEvent(new Event('focus'))");
    await soon(reasonAt(page, 2)).toHaveValue('From the terminal');
  });

  test('undo leaves a mark alone that has been changed since, however often it is pressed', async () => {
    const { url, marks, markElsewhere } = await served();
    const page = await open(url);
    await page.keyboard.type('pku');
    await soon.poll(marks).toEqual(['jot(first); unproductive']);
    await markElsewhere('a.js:2', 'productive');
    await page.keyboard.press('z');
    await soon(page.getByRole('alert')).toContainText('changed elsewhere');
    await page.keyboard.press('z');
    await soon(page.locator('#status')).toHaveText('There is nothing to undo.');
    expect(marks()).toEqual(['jot(first); productive']);
  });

  test('a rule is said to be written or gone only when it is', async () => {
    const { url, stored, markElsewhere } = await served();
    const page = await open(url);
    const writeItDown = page.getByRole('button', { name: 'Write it down' });
    await page.keyboard.type('uu');
    await soon(page.locator('.rule .badge')).toHaveText('not written');
    await markElsewhere('a.js:3');
    await writeItDown.click();
    await soon(page.getByRole('alert')).toContainText('Nothing was written');
    expect(stored('suppressions')).toEqual({});

    await button(page, 3, 'Unproductive').click();
    await writeItDown.click();
    await soon(page.locator('#status')).toContainText('Written: 1 new rule.');
    await page.keyboard.press('z');
    await soon(page.locator('.rule .badge')).toHaveText('still in force');
    expect(Object.keys(stored('suppressions'))).toHaveLength(1);
    await writeItDown.click();
    await soon(page.locator('#status')).toContainText('Written: the removal of 1 rule.');
    expect(stored('suppressions')).toEqual({});
  });
});

describe('among 40 cards', () => {
  const many = `import { jot } from 'jot';\n${calls(40, 'jot')}`;

  test('a double click marks one card and moves nothing, and a key marks no card that is out of sight', async () => {
    const { url, marks } = await served(many);
    const page = await open(url);
    for (const line of [2, 3, 4]) {
      await button(page, line, 'Unproductive').hover();
      const box = await button(page, line, 'Unproductive').boundingBox();
      await button(page, line, 'Unproductive').dblclick({ delay: 40 });
      await soon(page.locator('#tally')).toHaveText(`${line - 1} of 40 marked`);
      expect(await button(page, line, 'Unproductive').boundingBox()).toEqual(box);
    }
    await button(page, 5, 'Productive').click();
    await page.locator('#undo').dblclick({ delay: 40 });
    await soon(page.locator('#status')).toHaveText('Undone: a.js:5 is not marked.');
    await cardAt(page, 5).hover();
    await page.mouse.wheel(0, 3000);
    await soon(cardAt(page, 5)).not.toBeInViewport();
    await page.keyboard.press('u');
    await soon(page.locator('#status')).toContainText('Press u again');
    expect(marks()).toHaveLength(3);
    const line = Number((await page.locator('article:focus h3').innerText()).split(':')[1]);
    await soon(cardAt(page, line)).toBeInViewport({ ratio: 0.9 });
    await page.keyboard.press('u');
    await soon.poll(marks).toContain(`jot(a${line - 2}); unproductive`);
    await expectBackToReturnTo(page, (await cardAt(page, 20).getAttribute('id')) ?? '');
  });

  test('a narrow window keeps the tally, undo and the rule in view, a key away from the cards', async () => {
    const { url, stored } = await served(many);
    const page = await open(url, { viewport: { width: 1000, height: 700 } });
    await page.keyboard.type('uu');
    await soon(page.locator('#rules-summary')).toHaveText('Not written yet: 1 new rule');
    for (const part of ['#tally', '#undo', '#rules > summary'])
      await soon(page.locator(part)).toBeInViewport({ ratio: 1 });
    await page.keyboard.type('l\n');
    await soon.poll(() => Object.keys(stored('suppressions'))).toHaveLength(1);
    await page.keyboard.press('l');
    await soon(cardAt(page, 4)).toBeFocused();
    await page.setViewportSize(phone.viewport);
    expect((await reasonAt(page, 4).boundingBox())?.width).toBeGreaterThan(280);
  });
});

test('it has no dead link and passes axe, with marks, a rule and a refusal on show', async () => {
  const { url, markElsewhere } = await served();
  const page = await open(url);
  await page.keyboard.type('uuprDraft\n');
  await soon(page.locator('#tally')).toHaveText('3 of 4 marked');
  await markElsewhere('a.js:4', 'productive', 'Money');
  await page.keyboard.press('z');
  await soon(page.getByRole('alert')).toBeVisible();
  await soon(page.locator('.rule')).toBeVisible();
  expect(await deadLinks(page)).toEqual([]);
  expect(await accessibilityFaults(page)).toEqual([]);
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
