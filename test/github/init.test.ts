import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { satisfies } from 'semver';
import { describe, expect, it } from 'vitest';
import { init } from '../../src/github/init/init.js';
import { findBase } from '../../src/project/base.js';
import { cloneOf, createFolder, createRepository } from '../project/repository.js';
import { type Files, start, waylay } from '../support/index.js';
import { layouts, manifest, withOwnJob, workflowOf } from './workflows.js';

const read = (dir: string, path: string) => readFileSync(join(dir, path), 'utf8');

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
    expect(runs.map(({ env = {} }) => Object.keys(env))).toEqual([[], [], [], ['BEFORE']]);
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
});

it('writes no job that can write code, unless it is asked to', async () => {
  const { dir } = createRepository({ 'package.json': manifest() });
  await init(dir, { workflow: true });
  expect(read(dir, '.github/workflows/waylay.yml')).not.toMatch(/record|contents: write/);
  const asked = createRepository({ 'package.json': manifest() });
  await waylay(asked.dir, ['init', '--record']);
  expect(read(asked.dir, '.github/workflows/waylay.yml').match(/contents: write/g)).toHaveLength(1);
});

it("runs the project's own waylay, and no other if the branch lacks it", async () => {
  const { repository, commands } = await workflowOf({ 'package.json': manifest(), 'package-lock.json': '{}' });
  const program = (folder: ReturnType<typeof createFolder>, path: string, says: string) => {
    folder.write({ [path]: `#!/bin/sh\necho ${says}` });
    chmodSync(join(folder.dir, path), 0o755);
  };
  const elsewhere = createFolder();
  for (const name of ['waylay', 'npx', 'npm']) program(elsewhere, name, 'another');
  const script = commands.filter((command) => command.includes('waylay')).join('\n');
  const run = () => start(repository.dir, '/bin/sh', ['-ec', script], { env: { PATH: elsewhere.dir } }).finished;
  expect(await run()).toMatchObject({ status: 127, stdout: '' });
  program(repository, 'node_modules/.bin/waylay', 'own');
  expect(await run()).toMatchObject({ status: 0, stdout: 'own\nown\nown\n' });
});

it.each([
  ['^22.12', 22],
  ['22.x || 24.x', 22],
  ['>=23 <25', 24],
  ['22.11.0', '22.11.0'],
  ['>=16', Number.parseInt(process.versions.node, 10)],
  ['18', Number.parseInt(process.versions.node, 10)],
])('takes Node from "engines": %s', async (node, version) => {
  const { steps } = await workflowOf(
    { 'package.json': manifest({ engines: { node } }), 'web/package.json': '{}' },
    'web',
  );
  const chosen = steps('review')[1]?.with?.['node-version'];
  // Where the tests' own Node is in the range, that one is as right.
  expect([
    version,
    ...(satisfies(process.version, node) ? [Number.parseInt(process.versions.node, 10)] : []),
  ]).toContain(chosen);
});

it('checks out LFS files and submodules where the project has them', async () => {
  const checkoutOf = async (files: Files) => (await workflowOf(files)).steps('verify')[0]?.with;
  const attributes = '*.png filter=lfs diff=lfs merge=lfs -text';
  const plain = { 'fetch-depth': 0, 'persist-credentials': false };
  expect(await checkoutOf({ '.gitattributes': `# ${attributes}` })).toEqual(plain);
  expect(await checkoutOf({ 'e2e/.gitattributes': attributes, '.gitmodules': '' })).toEqual({
    ...plain,
    lfs: true,
    submodules: 'recursive',
  });
});

it('verifies a merge commit against the commit that it was made from', async () => {
  const origin = createRepository({ 'a.js': '' });
  origin.git('switch', '--create', 'work');
  origin.commit({ 'mine.js': '' });
  origin.git('switch', 'main');
  const mergedInto = origin.commit({ 'theirs.js': '' });
  origin.git('switch', '--create', 'merge');
  origin.git('merge', 'work', '--message=merge');
  origin.git('switch', 'main');
  origin.commit({ 'later.js': '' });
  const base = (await workflowOf({ 'package.json': '{}' }))
    .steps('verify')
    .at(-1)
    ?.run?.match(/--base "(.*)"/)?.[1];
  const found = await findBase(cloneOf(origin, '--branch=merge').dir, base?.replace('$GITHUB_BASE_REF', 'main'));
  expect(found?.commit).toBe(mergedInto);
});

it.each([
  ['git@github.com:acme/shop.git', 'v4'],
  ['git@github.com-work:acme/shop.git', 'v4'],
  ['https://acme.ghe.com/acme/shop', 'v4'],
  ['https://git.example.com/acme/shop.git', 'v3-node20'],
  ['ssh://git@github.example.com:2222/acme/shop.git', 'v3-node20'],
])('uploads the report of %s with %s', async (origin, version) => {
  const { dir, git } = createRepository({ 'package.json': '{}' });
  git('remote', 'add', 'origin', origin);
  await init(dir, { workflow: true });
  expect(read(dir, '.github/workflows/waylay.yml').match(/upload-artifact@.*/g)).toEqual([
    `upload-artifact@${version}`,
  ]);
});

describe("a project's own end-to-end job", () => {
  it('gives its services, variables and set-up steps to every job, and nothing else', async () => {
    const { jobs, steps, said } = await workflowOf(withOwnJob, 'web');
    for (const name of ['review', 'verify', 'map', 'record']) {
      expect(jobs[name]).toMatchObject({
        'runs-on': 'ubuntu-24.04',
        services: { db: { image: 'postgres:16' } },
        permissions: { packages: 'read' },
      });
      expect(jobs[name].env).toEqual({ TZ: 'UTC', DATABASE_URL: 'postgres://localhost/test' });
      expect(steps(name).find(({ run = '' }) => /waylay (run|verify)/.test(run))?.env).toMatchObject({
        BROWSER: 'chromium',
      });
    }
    const env = { NODE_AUTH_TOKEN: '${{ secrets.GITHUB_TOKEN }}' };
    expect(steps('verify').slice(0, -1)).toEqual([
      { uses: 'actions/checkout@v5', with: { submodules: true, 'fetch-depth': 0, 'persist-credentials': false } },
      { uses: 'actions/setup-node@v4', with: { 'node-version': '22', cache: 'npm' } },
      { run: 'npm ci', env, 'working-directory': '.' },
      { run: 'npx playwright install --with-deps chromium', env },
      { run: 'npx prisma migrate deploy', env },
      { run: 'npm run seed', env: { ...env, BROWSER: 'chromium' } },
    ]);
    expect(said.join('\n')).toMatch(/job e2e in .github\/workflows\/ci.yml.*Left out PREVIEW.*start of the app/s);
  });

  it("is not another project's, or one that cannot be read", async () => {
    const files = { ...withOwnJob, 'admin/package.json': '{}', '.github/workflows/broken.yml': 'jobs: [' };
    const { jobs } = await workflowOf(files, 'admin');
    expect(jobs.review.services).toBeUndefined();
  });

  it.each([
    ['pull_request', 'self-hosted', ['A', 'KEY']],
    ['push', 'ubuntu-latest', ['A']],
  ])('on %s gives pull requests no secret or machine that it kept from them', async (on, runner, variables) => {
    const job = "{ runs-on: self-hosted, env: { A: a, KEY: '${{ secrets.KEY }}' }, steps: [{ run: npm run e2e }] }";
    const { jobs } = await workflowOf({ '.github/workflows/ci.yml': `{ on: [${on}], jobs: { e2e: ${job} } }` });
    expect([jobs.review['runs-on'], Object.keys(jobs.review.env)]).toEqual([runner, variables]);
  });

  it('gets the steps that it leaves to an action, and a Node that waylay runs on', async () => {
    const job = (steps: string) => ({
      'package.json': manifest({ engines: { node: '24.x' } }),
      '.github/workflows/e2e.yaml': `jobs: { a: { runs-on: x, steps: [${steps}] } }`,
    });
    for (const steps of [
      '{ uses: cypress-io/github-action@v6 }',
      '{ uses: actions/setup-node@v4, with: { node-version: 18 } }, { run: npm install && npm test }',
    ]) {
      const setUp = (await workflowOf(job(steps))).steps('verify').slice(1, -1);
      expect(setUp).toMatchObject([{ with: { 'node-version': 24 } }, { run: 'npm install' }]);
    }
  });
});

describe('the step that commits after a merge', () => {
  /** Runs it in a clone that has fallen behind, with a `gh` that only says what it was asked. */
  async function record(written: Files, refuse = false, PULL_REQUEST_TOKEN = '') {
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
      PULL_REQUEST_TOKEN,
      HOME: createFolder().dir,
    };
    const done = await start(clone.dir, 'bash', ['-ec', `gh() { echo "gh $* as $GH_TOKEN"; }\n${script}`], { env })
      .finished;
    expect(done.status, done.output).toBe(0);
    return { said: done.stdout, filesOn: (ref: string) => origin.git('ls-tree', '-r', '--name-only', ref).split('\n') };
  }
  const written = { '.waylay/marks/m.json': '{}', '.waylay/ledger/j/k.json': '{}', '.waylay/out/x': '', 'a.js': '3' };
  const recorded = ['.waylay/ledger/j/k.json', '.waylay/marks/m.json', 'a.js', 'b.js'];

  it('pushes the marks and kills, and nothing else', async () => {
    expect((await record(written)).filesOn('main')).toEqual(recorded);
  });

  it('opens a pull request where the branch is protected, with a token that starts its checks', async () => {
    const { said, filesOn } = await record(written, true, 'personal');
    expect([filesOn('main'), filesOn('waylay/record-7')]).toEqual([['a.js', 'b.js'], recorded]);
    expect(said).toMatch(/gh pr create --head waylay\/record-7 --base main .* as personal\n$/);
  });

  it('leaves the pull request to a person where it has no such token', async () => {
    const { said } = await record(written, true);
    expect(said).toMatch(/::warning::.*\/pull\/new\/waylay\/record-7/);
    expect(said).not.toContain('gh pr create');
  });

  it('does nothing when there is nothing new', async () => {
    expect((await record({})).said).toBe('');
  });
});
