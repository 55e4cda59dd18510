// Generates an app of ten pages with a Playwright suite. Its change is 7 lines of one page, and 2 go unchecked.
import { makeProject } from '../../test/support/projects.js';

const port = 4600;
const pages = Array.from({ length: 10 }, (_, index) => `page${index}`);

/** The base has the operands of each changed line the other way round, so the same journeys pass on both. */
type Swap = (left: string, operator: string, right: string) => string;
const head: Swap = (left, operator, right) => `${left} ${operator} ${right}`;
const base: Swap = (left, operator, right) => `${right} ${operator} ${left}`;

const api = (write: Swap): string => `export function quote(count) {
  const net = ${write('count', '*', '12')};
  const postage = ${write('count', '+', '4')};
  const total = ${write('net', '+', 'postage')};
  const points = ${write('count', '*', '3')};
  return { total, points };
}
`;

const script = (page: string, write: Swap): string => `async function showQuote() {
  const boxes = Number(document.querySelector('input').value);
  const count = ${write('boxes', '*', '6')};
  const { total, points } = await (await fetch('/api/${page}?count=' + count)).json();
  const cents = ${write('total', '*', '100')};
  const balance = ${write('points', '+', '10')};
  document.querySelector('output').textContent = cents;
  document.querySelector('small').textContent = balance;
}

document.querySelector('button').addEventListener('click', showQuote);
`;

const server = `import express from 'express';
${pages.map((page) => `import * as ${page} from './api/${page}.js';`).join('\n')}

const apis = { ${pages.join(', ')} };
const app = express().use(express.static('public'));
app.get('/api/:page', ({ params, query }, response) => response.json(apis[params.page].quote(Number(query.count))));
app.listen(${port});
`;

const config = (workers: number): string => `export default {
  testDir: 'e2e',
  workers: ${workers},
  use: { baseURL: 'http://127.0.0.1:${port}', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', port: ${port} },
};
`;

const html = (page: string): string => `<!doctype html>
<h1>${page}</h1>
<label>Boxes <input></label> <button>Quote</button> <output></output> <small></small>
<script type="module" src="${page}.js"></script>
`;

const journey = (page: string, boxes: number): string => `
test('quotes for ${boxes} boxes', async ({ page }) => {
  await page.goto('/${page}.html');
  await expect(page.getByRole('heading')).toHaveText('${page}');
  await page.getByLabel('Boxes').fill('${boxes}');
  await page.getByRole('button').click();
  await expect(page.getByRole('status')).toHaveText('${(boxes * 6 * 13 + 4) * 100}');
});
`;

export function browserSuite(journeys: number, workers: number): string {
  const each = Array.from({ length: Math.ceil(journeys / pages.length) }, (_, index) => index + 2);
  const sources = (page: string, write: Swap) => ({
    [`api/${page}.js`]: api(write),
    [`public/${page}.js`]: script(page, write),
  });
  const files = pages.map((page) => ({
    ...sources(page, base),
    [`public/${page}.html`]: html(page),
    [`e2e/${page}.spec.js`]: `import { expect, test } from '@playwright/test';\n${each.map((boxes) => journey(page, boxes)).join('')}`,
  }));
  const rest = { 'server.js': server, 'playwright.config.js': config(workers) };
  return makeProject(sources('page5', head), Object.assign(rest, ...files));
}
