// Planning with a signal runs in a thread, which needs the built code.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { configSchema } from '../../src/project/config-schema.js';
import { scratchFolder, writeFiles } from '../support/index.js';
import { repository } from '../support/locations.js';

const { planChange } = await import(pathToFileURL(join(repository, 'dist/src/plan/plan.js')).href);

function plan(files: Record<string, string>, options: object) {
  const dir = scratchFolder('stopping');
  writeFiles(dir, files);
  const change = { files: [{ path: 'app.js', lines: [1] }], skipped: [] };
  return planChange({ dir, repository: dir, config: configSchema.parse({}) }, change, options);
}

const app = { 'app.js': 'export const total = (a, b) => a + b;' };

it('gives the same plan with a signal as without', async () => {
  expect(await plan(app, { signal: new AbortController().signal })).toEqual(await plan(app, {}));
});

it('keeps the remedy of an expected error', async () => {
  const files = { ...app, '.waylay/suppressions/bad.yaml': 'rules: 3' };
  await expect(plan(files, { signal: new AbortController().signal })).rejects.toMatchObject({
    name: 'WaylayError',
    remedy: expect.any(String),
  });
});

it("stops a check that never gives way, and rejects with the signal's reason", async () => {
  const files = {
    ...app,
    'package.json': '{ "scripts": { "build": "eslint ." } }',
    'eslint.config.js': '',
    'node_modules/eslint/index.js': 'for (;;);',
  };
  const stop = new AbortController();
  const reason = new Error('the budget has ended');
  setTimeout(() => stop.abort(reason), 4000);
  await expect(plan(files, { signal: stop.signal })).rejects.toBe(reason);
});
