import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { init } from '../../src/github/init/init.js';
import { cloneOf, createFolder, createRepository } from '../project/repository.js';
import { type Files, start, waylay } from '../support/index.js';

const manifest = (more = {}) => JSON.stringify({ devDependencies: { waylay: '1', '@playwright/test': '1' }, ...more });
const read = (dir: string, path: string) => readFileSync(join(dir, path), 'utf8');

async function workflowOf(files: Files, folder = '.') {
  const { dir } = createRepository(files);
  const [, wrote = ''] = await init(join(dir, folder), { workflow: true });
  const file = join(dir, folder, wrote.replace(/^Wrote (.*)\.$/, '$1'));
  const { jobs } = parse(readFileSync(file, 'utf8'));
  const steps = (job: string): { name?: string; run?: string; uses?: string; env?: object }[] => jobs[job].steps;
  return { file, steps, commands: steps('review').flatMap(({ run }) => run ?? []) };
}

const layouts: Record<string, [files: Files, folder: string, commands: string[]]> = {
  npm: [
    { 'package.json': manifest(), 'package-lock.json': '{}' },
    '.',
    ['npm ci', 'npx playwright install --with-deps', 'npx waylay run --budget 45m'],
  ],
  'a pnpm workspace': [
    {
      'package.json': '{}',
      'pnpm-lock.yaml': "lockfileVersion: '9.0'",
      '.nvmrc': '22',
      "apps/it's #1/package.json": manifest(),
    },
    "apps/it's #1",
    ['pnpm install --frozen-lockfile', 'pnpm exec waylay github publish'],
  ],
  'a Yarn 4 workspace': [
    { 'package.json': manifest({ packageManager: 'yarn@4.5.0' }), 'yarn.lock': '', 'web/package.json': '{}' },
    'web',
    ['yarn install --immutable', 'yarn run --top-level waylay github sync'],
  ],
  bun: [{ 'package.json': manifest(), 'bun.lock': '' }, '.', ['bun install --frozen-lockfile']],
  'a project without waylay': [{ 'package.json': '{}' }, '.', ['npm install', 'npx --no-install waylay github sync']],
};

it('writes a config that loads and a workflow, and overwrites neither', async () => {
  const project = createRepository({ 'package.json': manifest() });
  expect((await waylay(project.dir, ['init'])).stdout).toBe(
    'Wrote waylay.config.mjs.\nWrote .github/workflows/waylay.yml.\n',
  );
  expect((await project.open()).config.failOn).toEqual([]);

  project.write({ 'waylay.config.mjs': 'broken(', '.github/workflows/waylay.yml': 'mine' });
  expect((await init(project.dir, { workflow: true })).join()).toMatch(/^Kept .*Kept /);
  expect([read(project.dir, 'waylay.config.mjs'), read(project.dir, '.github/workflows/waylay.yml')]).toEqual([
    'broken(',
    'mine',
  ]);
});

it('keeps a config of another kind, and can leave out the workflow', async () => {
  const { dir } = createRepository({ 'waylay.config.json': '{}' });
  expect(await init(dir, { workflow: false })).toEqual(['Kept waylay.config.json, which is already there.']);
  expect(existsSync(join(dir, '.github'))).toBe(false);
});

it('refuses a folder whose name a workflow would evaluate', async () => {
  const { dir } = createRepository({ '${{ x }}/package.json': '{}' });
  await expect(init(join(dir, '${{ x }}'), { workflow: true })).rejects.toThrow('cannot name the folder');
});

describe.each(Object.entries(layouts))('the workflow for %s', (_, [files, folder, commands]) => {
  it('uses its tools, and gives the journeys no token', async () => {
    const workflow = await workflowOf(files, folder);
    expect(workflow.commands).toEqual(expect.arrayContaining(commands));
    const steps = ['review', 'verify', 'map', 'record'].flatMap(workflow.steps);
    const runs = steps.filter(({ run = '' }) => /waylay (run|verify)/.test(run));
    expect(runs.map(({ env = {} }) => Object.keys(env))).toEqual([[], ['BASE'], [], ['BEFORE']]);
  });

  it('hands the stored map, and nothing else of the cache, from the default branch to pull requests', async () => {
    const { steps } = await workflowOf(files, folder);
    const caches = ['map', 'review'].flatMap(steps).filter(({ uses }) => uses?.startsWith('actions/cache'));
    const path = join(folder, '.waylay/cache/map.json');
    expect(caches).toMatchObject([
      { uses: 'actions/cache/save@v4', with: { path } },
      { uses: 'actions/cache/restore@v4', with: { path } },
    ]);
  });

  it.skipIf(spawnSync('actionlint', ['-version']).error)('passes actionlint, where that is installed', async () => {
    const { file } = await workflowOf(files, folder);
    expect(spawnSync('actionlint', [file], { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
  });
});

describe('the step that commits after a merge', () => {
  /** Runs it in a clone that has fallen behind, with a `gh` that only says what it was asked. */
  async function record(written: Files, refuse = false) {
    const script = (await workflowOf({ 'package.json': '{}' })).steps('record').at(-1)?.run ?? '';
    const origin = createRepository({ 'a.js': '1' });
    const clone = cloneOf(origin);
    origin.commit({ 'b.js': '2' });
    // Git refuses a push to the branch that is checked out, as GitHub does to a protected one.
    if (!refuse) origin.git('switch', '--detach');
    clone.write(written);
    const env = {
      GITHUB_REF: 'refs/heads/main',
      GITHUB_REF_NAME: 'main',
      GITHUB_RUN_ID: '7',
      HOME: createFolder().dir,
    };
    const done = await start(clone.dir, 'bash', ['-ec', `gh() { echo "gh $*"; }\n${script}`], { env }).finished;
    expect(done.status, done.output).toBe(0);
    return { said: done.stdout, filesOn: (ref: string) => origin.git('ls-tree', '-r', '--name-only', ref).split('\n') };
  }
  const written = { '.waylay/marks/m.json': '{}', '.waylay/ledger/j/k.json': '{}', '.waylay/out/x': '', 'a.js': '3' };
  const recorded = ['.waylay/ledger/j/k.json', '.waylay/marks/m.json', 'a.js', 'b.js'];

  it('pushes the marks and kills, and nothing else', async () => {
    expect((await record(written)).filesOn('main')).toEqual(recorded);
  });

  it('opens a pull request where the branch is protected', async () => {
    const { said, filesOn } = await record(written, true);
    expect([filesOn('main'), filesOn('waylay/record-7')]).toEqual([['a.js', 'b.js'], recorded]);
    expect(said).toContain('gh pr create --head waylay/record-7 --base main');
  });

  it('does nothing when there is nothing new', async () => {
    expect((await record({})).said).toBe('');
  });
});
