// A server with one route for each export of `app.js`, and a Playwright suite for it that needs no browser.
import { makeProject } from './projects.js';
import type { Files } from './scratch.js';

interface SmallApp {
  readonly port: number;
  /** The text of `app.js`, all of which is the change. */
  readonly app: string;
  /** Journeys, in whose scope are `test`, `expect`, `fs` and `call(request, name)`. */
  readonly journeys: string;
  /** More keys for Playwright's config. */
  readonly config?: string;
  readonly files?: Files;
}

export function smallApp({ port, app, journeys, config = '', files }: SmallApp): string {
  return makeProject(
    { 'app.js': app },
    {
      'server.js': `import { createServer } from 'node:http';
import * as app from './app.js';
createServer(async ({ url }, response) => response.end(JSON.stringify((await app[url.slice(1)]?.()) ?? null))).listen(${port});
`,
      'playwright.config.js': `export default {
  use: { baseURL: 'http://127.0.0.1:${port}' },
  webServer: { command: 'node server.js', port: ${port}, reuseExistingServer: true },
  ${config}
};
`,
      'app.spec.js': `import fs from 'node:fs';
import { expect, test } from '@playwright/test';
const call = async (request, name) => (await request.get('/' + name)).json();
${journeys}
`,
      ...files,
    },
  );
}

/** A function of `app.js` whose one mutant changes its answer from 5. */
export const sum = (name: string): string => `export const ${name} = () => 2 + 3;\n`;
