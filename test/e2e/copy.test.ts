// The copy must be the project in all that matters, and must never reach back into it.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { beforeAll, expect, test } from 'vitest';
import { git, makeProject, readReport, reportedVerdicts, sum, waylay, writeFiles } from '../support/index.js';

const secret = 'hunter2-hunter2';
const json = JSON.stringify;
let repository: string;
let app: string;
let before: object;
let output: string;

const contents = () =>
  Object.fromEntries(
    glob
      .sync('**', { cwd: repository, dot: true, followSymbolicLinks: false, ignore: ['**/.waylay', '**/.git'] })
      .map((path) => [path, readFileSync(join(repository, path), 'utf8')]),
  );

beforeAll(async () => {
  repository = makeProject(
    {
      'packages/built/src/index.js': sum('built'),
      'packages/linked/index.js': sum('linked'),
      'packages/app/src/aliased.ts': sum('aliased'),
      'packages/app/src/unused.ts': sum('unused'),
    },
    {
      'package.json': json({ private: true, type: 'module', workspaces: ['packages/*'] }),
      '.gitignore': '.env\ndist\n.next\n',
      '.settings/far.txt': 'far',
      'tsconfig.base.json': json({ compilerOptions: { paths: { '@/*': ['./packages/app/src/*'] } } }),
      'packages/built/package.json': json({
        name: 'built',
        type: 'module',
        main: 'dist/index.js',
        scripts: { build: 'cp src/index.js dist' },
      }),
      'packages/linked/package.json': json({ name: 'linked', type: 'module', main: 'index.js' }),
      'packages/app/tsconfig.json': json({ extends: '../../tsconfig.base.json' }),
      'packages/app/package.json': json({
        type: 'module',
        scripts: { test: 'node --env-file=.env --import tsx --test app.test.ts' },
        dependencies: { built: '*', linked: 'workspace:*' },
      }),
      'packages/app/app.test.ts': `import assert from 'node:assert';
import fs from 'node:fs';
import { test } from 'node:test';
import { built } from 'built';
import { linked } from 'linked';
import own from 'own';
import { aliased } from '@/aliased';
test('finds the whole repository, and scribbles on it', () => {
  assert.equal(fs.readFileSync(new URL('../../.settings/far.txt', import.meta.url), 'utf8'), 'far');
  assert.ok(own && fs.existsSync('../../vendor/sub/package.json') && !fs.existsSync('.next'));
  assert.equal(fs.statSync('../../../..').mode & 0o077, 0, 'others can read the copy');
  for (const file of ['node_modules/own/notes.txt', 'node_modules/linked/notes.txt', 'absolute/notes.txt']) fs.appendFileSync(file, 'x');
});
test('adds', () => assert.deepEqual([built(), linked(), aliased()], [5, 5, 5], 'with ' + process.env.API_TOKEN));
`,
    },
  );
  app = join(repository, 'packages/app');
  git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', makeProject({ 'a.txt': 'a' }), 'vendor/sub');
  // The packages are laid out as pnpm does it, and one of the workspace as npm does.
  writeFiles(repository, {
    'node_modules/.pnpm/own@1/node_modules/own/index.js': 'module.exports = true;',
    'node_modules/.pnpm/own@1/node_modules/own/package.json': '{}',
    'node_modules/.pnpm/own@1/node_modules/own/notes.txt': '',
    'packages/app/.env': `API_TOKEN=${secret}\n`,
    'packages/app/.next/cache/large': 'x',
  });
  mkdirSync(join(app, 'node_modules'));
  symlinkSync('../../../node_modules/.pnpm/own@1/node_modules/own', join(app, 'node_modules/own'));
  symlinkSync('../../linked', join(app, 'node_modules/linked'));
  symlinkSync('../packages/built', join(repository, 'node_modules/built'));
  symlinkSync(join(repository, '.settings'), join(app, 'absolute'));
  cpSync(join(repository, 'packages/built/src'), join(repository, 'packages/built/dist'), { recursive: true });

  before = contents();
  ({ output } = await waylay(app, ['run', '--base', 'main', '--workers', '1']));
});

test('workspace packages, aliases, ignored files and submodules work, and mutants in them are met', () => {
  const report = readReport(app);
  expect(reportedVerdicts(report), output).toEqual({
    '../built/src/index.js:1': 'killed',
    '../linked/index.js:1': 'killed',
    'src/aliased.ts:1': 'killed',
    'src/unused.ts:1': 'unreached',
  });
  expect(report.journeys.map(({ standing }) => standing)).toEqual(['sound', 'sound']);
  expect(report.files.at(-1)?.mutants[0]?.verdict).toEqual({ kind: 'unreached', fileLoaded: false });
});

test("nothing is written to the user's tree, through a link or otherwise", () => {
  expect(contents()).toEqual(before);
  expect(readdirSync(app)).toContain('.waylay');
});

test('a secret reaches no output', () => {
  const written = glob
    .sync('**', { cwd: join(app, '.waylay'), absolute: true })
    .map((path) => readFileSync(path, 'utf8'));
  expect(written.join()).toContain('[secret]');
  expect(output + written.join()).not.toContain(secret);
});
