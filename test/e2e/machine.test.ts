// Faults of the machine end a run with their cause, and two runs on one machine keep out of each other's data.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeProject, scratchFolder, startWaylay, sum, waylay } from '../support/index.js';

const json = JSON.stringify;
const run = ['run', '--base', 'main', '--workers', '1'];

const projectWith = (journey: string, config = {}) =>
  makeProject(
    { 'app.js': sum('total') },
    {
      'waylay.config.json': json({ runner: 'node', ...config }),
      'a.test.js': `import assert from 'node:assert';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { total } from './app.js';
test('adds', async () => { ${journey} });
`,
    },
  );

test('a temp folder that is missing is named', async () => {
  const TMPDIR = join(scratchFolder('temp'), 'gone');
  const { status, output } = await waylay(projectWith('total();'), run, { env: { TMPDIR } });
  expect({ status, output }).toEqual({ status: 3, output: expect.stringContaining(`${TMPDIR} cannot be used`) });
});

test('a temp disk that fills during a trial, or is full from the start, gives status 3', async ({ skip }) => {
  const TMPDIR = scratchFolder('small');
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', TMPDIR]).status !== 0, 'Mounting needs root.');
  onTestFinished(() => void spawnSync('umount', ['--lazy', TMPDIR]));
  const fill = "try { fs.writeFileSync(tmpdir() + '/large', Buffer.alloc(17 * 1024 ** 2)); } catch {}";
  const project = projectWith(`if (total() !== 5) { ${fill} await pause(1e6); }`);
  // Without the packages, which would not fit.
  spawnSync('rm', ['-r', join(project, 'node_modules')]);
  const full = { status: 3, output: expect.stringContaining(`The disk that holds the temp folder ${TMPDIR} is full`) };

  expect(await waylay(project, [...run, '--budget', '2m'], { env: { TMPDIR } })).toMatchObject(full);
  expect(readdirSync(TMPDIR)).toEqual([]);
  writeFileSync(join(TMPDIR, 'large'), Buffer.alloc(16 * 1024 ** 2 - 8192));
  expect(await waylay(project, run, { env: { TMPDIR } })).toMatchObject(full);
});

test('a second run waits for one whose data it would reset', async () => {
  const outside = scratchFolder('outside');
  const [uses, go] = [join(outside, 'uses'), join(outside, 'go')];
  const journey = `while (!fs.existsSync(${json(go)})) await pause(50);\nassert.equal(total(), 5);`;
  const config = { reset: `echo $RUN >> ${uses}` };
  // Two clones of one project.
  const first = startWaylay(projectWith(journey, config), run, { env: { RUN: 'first' } });
  await first.printed(/Building and starting/);
  const second = startWaylay(projectWith(journey, config), run, { env: { RUN: 'second' } });
  await second.printed(/Waiting for another run of waylay/).finally(() => writeFileSync(go, ''));

  expect([(await first.finished).status, (await second.finished).status]).toEqual([0, 0]);
  expect(readFileSync(uses, 'utf8')).toMatch(/^(first\n)+(second\n)+$/);
});
