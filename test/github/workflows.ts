// Projects of several layouts, and the workflow that `init` writes for one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { init } from '../../src/github/init/init.js';
import type { Step } from '../../src/github/init/steps.js';
import { createRepository } from '../project/repository.js';
import type { Files } from '../support/index.js';

export const manifest = (more = {}) =>
  JSON.stringify({ devDependencies: { waylay: '1', '@playwright/test': '1' }, ...more });

export async function workflowOf(files: Files, folder = '.') {
  const repository = createRepository(files);
  const said = await init(join(repository.dir, folder), { workflow: true, record: true });
  const file = join(repository.dir, folder, said[1]?.replace(/^Wrote (.*)\.$/, '$1') ?? '');
  const { jobs } = parse(readFileSync(file, 'utf8'));
  const steps = (job: string): Step[] => jobs[job].steps;
  return { repository, file, said, jobs, steps, commands: steps('review').flatMap(({ run }) => run ?? []) };
}

export const layouts: Record<string, [files: Files, folder: string, commands: string[]]> = {
  npm: [
    { 'package.json': manifest(), 'package-lock.json': '{}' },
    '.',
    ['npm ci', './node_modules/.bin/playwright install --with-deps', './node_modules/.bin/waylay run --budget 45m'],
  ],
  'an npm workspace': [
    { 'package.json': '{}', 'package-lock.json': '{}', 'apps/web/package.json': manifest() },
    'apps/web',
    ['../../node_modules/.bin/waylay github sync'],
  ],
  'a pnpm workspace': [
    {
      'package.json': '{}',
      'pnpm-lock.yaml': "lockfileVersion: '9.0'",
      '.nvmrc': '22',
      "apps/it's #1/package.json": manifest(),
    },
    "apps/it's #1",
    ['pnpm install --frozen-lockfile', './node_modules/.bin/waylay github publish'],
  ],
  'a Yarn 4 workspace': [
    { 'package.json': manifest({ packageManager: 'yarn@4.5.0' }), 'yarn.lock': '', 'web/package.json': '{}' },
    'web',
    ['yarn install --immutable', 'yarn run --top-level waylay github sync'],
  ],
  bun: [{ 'package.json': manifest(), 'bun.lock': '' }, '.', ['bun install --frozen-lockfile']],
  'a project without waylay': [
    { 'package.json': '{}' },
    '.',
    ['npm install', './node_modules/.bin/waylay github sync'],
  ],
};

export const withOwnJob: Files = {
  'package-lock.json': '{}',
  'web/package.json': manifest({ scripts: { browse: 'playwright test' } }),
  '.github/workflows/ci.yml': `on: pull_request
env: { TZ: UTC }
permissions: { contents: write, packages: read }
jobs:
  unit:
    runs-on: ubuntu-latest
    steps: [{ run: npm test }]
  e2e:
    needs: unit
    runs-on: #{{ matrix.os }}
    environment: staging
    strategy:
      matrix: { os: [macos-14, ubuntu-24.04], node: [18, 22, 20], browser: [chromium, webkit] }
    services:
      db: { image: 'postgres:16', ports: ['5432:5432'], options: --health-cmd pg_isready }
    env:
      DATABASE_URL: postgres://localhost/test
      NODE_AUTH_TOKEN: #{{ secrets.GITHUB_TOKEN }}
      PREVIEW: #{{ needs.unit.outputs.url }}
    defaults: { run: { working-directory: web } }
    steps:
      - { uses: actions/checkout@v4, with: { submodules: true, fetch-depth: 1 } }
      - uses: actions/setup-node@v4
        with: { node-version: '#{{ matrix.node }}', cache: npm }
      - { run: npm ci, working-directory: . }
      - uses: actions/download-artifact@v4
      - if: matrix.browser != 'webkit'
        run: npx playwright install --with-deps #{{ matrix.browser }}
      - if: #{{ matrix.browser == 'webkit' }}
        run: sudo apt-get install libwoff1
      - run: npm run lint
      - run: npm test
      - run: npx vercel deploy
      - run: |
          npx prisma migrate deploy
          npm start &
          npx wait-on http://localhost:3000
      - name: Journeys
        run: npm run seed && npm run browse
        env:
          BROWSER: #{{ matrix.browser }}
      - run: npm run deploy
`.replaceAll('#{{', '${{'),
};
