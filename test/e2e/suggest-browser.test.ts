// `suggest` on a page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject, waylay } from '../support/index.js';

const journeys = `import { expect, test } from '@playwright/test';
test('cancels', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('status')).toContainText('Refunded');
});
`;
const base = {
  'playwright.config.js': `export default {
  expect: { timeout: 1500 },
  use: { baseURL: 'http://127.0.0.1:4391', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node server.js', port: 4391 },
};
`,
  'server.js': `import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { refund } from './app.js';
createServer(({ method }, response) => {
  response.setHeader('content-type', 'text/html; charset=utf-8');
  if (method === 'GET') response.end('<form method="post"><button>Cancel</button></form>');
  else response.end(\`<p role="status">Order \${randomUUID()}: Refunded £\${refund(10)}</p>\`);
}).listen(4391);
`,
  'a.spec.js': journeys,
};

test('a web-first assertion closes a survivor, and leaves out the id beside it', async () => {
  const project = makeProject({ 'app.js': 'export const refund = (total) => total + 2;\n' }, base);
  await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  const { stdout, output } = await waylay(project, ['suggest', '--write']);
  expect(stdout, output).toContain('1 assertion closes 1 of 1 survivor.');
  expect(readFileSync(join(project, 'a.spec.js'), 'utf8')).toBe(
    journeys.replace(/}\);\n$/, "  await expect(page.getByText('Refunded £12')).toBeVisible();\n$&"),
  );
});
