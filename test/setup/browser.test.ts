// Set-up on machines with and without a browser. Stand-ins take the place of everything that would install one.
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, scratchFolder, start, writeFiles } from '../support/index.js';

const script = `import { ensureChromium } from './bench/setup/browser.mjs';
try { console.log(ensureChromium()); } catch (error) { console.log(error.message); }`;

const failingDownload = { npx: 'exit 1' };
const sudo = 'shift; exec "$@"';

/** Runs set-up with nothing on PATH but `programs`, given as shell scripts. */
async function setUp(programs: Record<string, string>, env: NodeJS.ProcessEnv = {}) {
  const bin = scratchFolder('bin');
  writeFiles(bin, { calls: '' });
  symlinkSync('/usr/bin/env', join(bin, 'env'));
  for (const [name, body] of Object.entries(programs)) {
    writeFiles(bin, { [name]: `#!/bin/sh\necho "${name} $*" >> "$PATH/calls"\n${body}\n` });
    chmodSync(join(bin, name), 0o755);
  }
  const { stdout } = await start(repository, process.execPath, ['--input-type=module', '--eval', script], {
    env: { PATH: bin, PLAYWRIGHT_BROWSERS_PATH: bin, CHROMIUM_PATH: undefined, ...env },
  }).finished;
  return { bin, said: stdout.trim(), calls: readFileSync(join(bin, 'calls'), 'utf8') };
}

test('a Chromium on PATH is used, and nothing is installed', async () => {
  const { bin, said, calls } = await setUp({ chromium: '', ...failingDownload });
  expect({ said, calls }).toEqual({ said: join(bin, 'chromium'), calls: '' });
});

test("Debian's Chromium is installed when Playwright's download fails", async () => {
  const aptGet = 'case "$*" in *install*) /bin/cp "$0" "$PATH/chromium";; esac';
  const { bin, said, calls } = await setUp({ ...failingDownload, sudo, 'apt-get': aptGet });
  expect(said).toBe(join(bin, 'chromium'));
  expect(calls).toMatch(/^npx playwright install.*apt-get .* update.*apt-get .* install .* chromium\n$/s);
});

test('without the rights to install, it says what to run', async () => {
  const { said } = await setUp({ ...failingDownload, sudo: 'exit 1', 'apt-get': 'exit 100' });
  expect(said).toContain('sudo apt-get update && sudo apt-get install chromium');
});

test('a wrong CHROMIUM_PATH is named, not worked round', async () => {
  const { said } = await setUp({ chromium: '' }, { CHROMIUM_PATH: '/no/such/browser' });
  expect(said).toContain('There is no browser at /no/such/browser');
});
