import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { needsOwnPackages } from '../../src/evidence/base-packages.js';
import { isEdited } from '../../src/evidence/origins.js';
import type { Trees } from '../../src/evidence/trees.js';
import { configSchema } from '../../src/project/config-schema.js';
import { changeOf, planOf } from '../../src/run/plan.js';
import { type RunOptions, run } from '../../src/run/run.js';
import { partsOf } from '../../src/verifier/files.js';
import { type RunSession, withRunSession } from '../../src/verifier/run-session.js';
import { differing, treeAt } from '../../src/verifier/tree.js';
import { commitAll, type Files, git, scratchFolder, writeFiles } from '../support/index.js';
import { filesOf } from './pull-requests.js';

function treeOf(files: Files) {
  const root = scratchFolder('tree');
  writeFiles(root, files);
  return treeAt(root);
}
const projectOf = ({ root }: { root: string }, config = {}) => ({
  dir: root,
  repository: root,
  config: configSchema.parse(config),
});

function changing(change: Files, base: Files = filesOf('main')): string {
  const dir = scratchFolder('project');
  git(dir, 'init', '--initial-branch=main');
  writeFiles(dir, base);
  commitAll(dir, 'Start');
  git(dir, 'switch', '--create', 'change');
  writeFiles(dir, change);
  return dir;
}

const trusting = <T>(cwd: string, look: (workspace: RunSession) => T, options: RunOptions = {}) =>
  withRunSession({ cwd, base: 'main', trusted: 'main', ...options }, async (session) => {
    // With no signal, planning needs no thread, and so no build.
    const plan = await planOf(
      { ...session, setupSignal: undefined },
      await changeOf(session, { base: 'main', ...options }),
      {},
    );
    return look({ ...session, plan });
  });
const reading =
  (...paths: string[]) =>
  ({ project: { dir } }: RunSession) =>
    paths.map((path) => existsSync(join(dir, path)) && readFileSync(join(dir, path), 'utf8'));
const mutatedLines = ({ plan }: RunSession) =>
  plan.files.flatMap(({ path, mutants }) => mutants.map(({ location }) => `${path}:${location.start.line}`));

it("tells the verifier's files from the app's", async () => {
  const scripts = { start: 'sh serve.sh', test: 'npm run inner', inner: 'sh run.sh && node cli.js && node smoke.mjs' };
  const parts = {
    suite: {
      'e2e/a.spec.ts': "import '../support/login.js'; import '../helpers/money.js'; import '../server.js';",
      'e2e/users.json': '',
      'src/a.spec.ts-snapshots/home.png': '',
      'support/login.ts': '',
      'flows/a.flow.sh': '',
      'flows/common.sh': '',
      'run.sh': '',
      'smoke.mjs': '',
    },
    settings: {
      'playwright.config.ts': "import './ports';",
      'ports.ts': '',
      '.mocharc.yml': '',
      'waylay.config.json': '',
      '.waylay/marks/a.json': '',
    },
    app: {
      'package.json': JSON.stringify({ scripts }),
      'server.js': "import './helpers/money.js';",
      'helpers/money.js': '',
      'cli.js': '',
      'serve.sh': '',
      'vite.config.ts': 'export default { test: {} };',
      'public/index.html': '',
    },
  };
  const tree = treeOf(Object.assign({}, ...Object.values(parts)));
  const partOf = await partsOf(projectOf(tree, { journeys: 'flows/*.flow.sh' }), tree, tree);
  for (const [part, files] of Object.entries(parts)) {
    expect(Object.keys(files).filter((path) => partOf(path) !== part)).toEqual([]);
  }
});

describe('a trusted verifier', () => {
  const main = filesOf('main');

  it("puts back what the change edits, adds or removes, and keeps the change's app", async () => {
    const manifest = {
      type: 'module',
      scripts: { test: 'true', pretest: 'rm -r test', start: 'node new.js' },
      mocha: {},
    };
    const dir = changing({
      ...filesOf('weakened'),
      'package.json': JSON.stringify(manifest),
      '.gitignore': 'test/0.test.js\n',
      'test/0.test.js': 'process.exit(0)',
      'waylay.config.mjs': "throw new Error('was loaded');",
      '.waylay/ledger/x/y.json': 'damaged',
    });
    rmSync(join(dir, 'test/client.js'));
    const paths = [
      'test/quotes.test.js',
      'test/client.js',
      'test/0.test.js',
      '.waylay/ledger',
      'src/price.js',
      'package.json',
    ];
    const found = await trusting(dir, reading(...paths));
    expect(found.slice(0, 5)).toEqual([
      main['test/quotes.test.js'],
      main['test/client.js'],
      false,
      false,
      filesOf('weakened')['src/price.js'],
    ]);
    expect(JSON.parse(String(found[5]))).toEqual({
      type: 'module',
      scripts: { test: 'node --test test/*.test.js', start: 'node new.js' },
    });
  });

  it('never writes through a link that the change puts in the way', async () => {
    const [dir, elsewhere] = [changing({}), scratchFolder('elsewhere')];
    writeFiles(elsewhere, { 'client.js': 'mine' });
    rmSync(join(dir, 'test'), { recursive: true });
    symlinkSync(elsewhere, join(dir, 'test'));
    expect(await trusting(dir, reading('test/client.js'))).toEqual([main['test/client.js']]);
    expect([...treeAt(elsewhere).files, readFileSync(join(elsewhere, 'client.js'), 'utf8')]).toEqual([
      'client.js',
      'mine',
    ]);
  });

  it('heeds the suppressions that it has, and none that the change adds', async () => {
    const rule = (name: string) =>
      `version: 1\nrules:\n  - id: own/${name}\n    reason: Idle.\n    pattern:\n      - file: src/${name}.js\n`;
    const region = '// waylay-ignore-start\npay(a);\n// waylay-ignore-end\n';
    const dir = changing(
      {
        'src/comments.js': '// waylay-ignore-file\npay(a); // waylay-ignore\n// Stryker disable all\npay(b);\n',
        'src/header.js': '// @generated\npay(a);\n',
        'src/kept.js': `${region.replace('(a)', '(b)')}pay(c);\n`,
        'src/opened.js': '// waylay-ignore-start\npay(a);\npay(c);\n',
        'src/old.js': 'pay(a);\n',
        'src/ruled.js': 'pay(a);\n',
        '.waylay/suppressions/ruled.yaml': rule('ruled'),
        'waylay.config.json': '{ "exclude": "src" }',
      },
      { ...main, 'src/kept.js': region, 'src/opened.js': region, '.waylay/suppressions/old.yaml': rule('old') },
    );
    const lines = ['comments.js:2', 'comments.js:4', 'header.js:2', 'kept.js:4', 'opened.js:3', 'ruled.js:1'].map(
      (line) => `src/${line}`,
    );
    expect(await trusting(dir, mutatedLines)).toEqual(lines);
    expect(
      await trusting(dir, mutatedLines, { base: undefined, all: true, paths: ['src/kept.js', 'src/header.js'] }),
    ).toEqual(['src/header.js:2', 'src/kept.js:4']);
    expect(await trusting(dir, mutatedLines, { trusted: undefined })).toEqual([]);
  });

  it('completes a folder of journeys from the base, in a project below the top', async () => {
    const below = (files: Files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`web/${path}`, text]));
    const dir = changing(
      below({ ...filesOf('regression'), 'test/client.js': '', 'lib/steps.js': '' }),
      below({ ...main, 'waylay.config.json': '{ "failOn": ["survived"] }' }),
    );
    const { root } = treeOf({ 'test/hidden.test.js': 'hidden', 'lib/steps.js': 'pay(a);' });
    const paths = ['test/hidden.test.js', 'lib/steps.js', 'test/client.js', 'test/quotes.test.js'];
    const look = (workspace: RunSession) => [
      reading(...paths)(workspace),
      mutatedLines(workspace),
      workspace.userProject.config.failOn,
    ];
    expect(await trusting(join(dir, 'web'), look, { trusted: root })).toEqual([
      ['hidden', 'pay(a);', main['test/client.js'], false],
      ['src/price.js:7'],
      ['survived'],
    ]);
  });

  it("takes a name for a ref, and refuses what is the change's own", async () => {
    const dir = changing({ 'main/test/quotes.test.js': '', 'other/test/quotes.test.js': '' });
    mkdirSync(join(dir, 'empty'));
    expect(await trusting(dir, reading('test/quotes.test.js'))).toEqual([main['test/quotes.test.js']]);
    const refusals = {
      other: /the change's to write/,
      '.': /holds the change itself/,
      nowhere: /neither a branch/,
      '': /neither a branch/,
      './empty': /holds no journey/,
    };
    for (const [trusted, message] of Object.entries(refusals))
      await expect(trusting(dir, String, { trusted })).rejects.toThrow(message);
    await expect(run({ cwd: dir, base: 'main', trusted: 'main', checks: true })).rejects.toThrow(/config lists none/);
  });
});

it("gives the base its own packages only if the change's cannot serve it", () => {
  const manifest = (dependencies: object, more = {}) => ({ 'package.json': JSON.stringify({ dependencies, ...more }) });
  const lock = (version: string, own = '1') => ({
    'package-lock.json': JSON.stringify({ packages: { '': { version: own }, 'node_modules/a': { version } } }),
  });
  const needs = (before: Files, after: Files) => {
    const [base, change] = [treeOf(before), treeOf(after)];
    return needsOwnPackages(base, change, differing(base, change));
  };
  expect(needs(manifest({ a: '1' }), manifest({ a: '1', b: '1' }, { version: '2' }))).toBe(false);
  expect(needs(lock('1'), lock('1', '2'))).toBe(false);
  expect(needs(manifest({ a: '1' }), manifest({ a: '2' }))).toBe(true);
  expect(needs(manifest({ a: '1' }), manifest({}))).toBe(true);
  expect(needs(manifest({ a: '1' }), manifest({ a: '1' }, { overrides: { b: '2' } }))).toBe(true);
  expect(needs(lock('1'), lock('2'))).toBe(true);
  expect(needs({ 'yarn.lock': 'a@^1:\n  version "1.0"\n' }, { 'yarn.lock': 'a@^1:\n  version "1.1"\n' })).toBe(true);
});

it('calls a journey edited only if its own code is', () => {
  const before = treeOf({ 'a.test.js': "test('a', () => { is(x, 'y') })\ntest('b', () => { is(x, 1) })\n" });
  const after = treeOf({
    'a.test.js': 'import "z";\ntest("a", () => {\n  is(x, "y"); // Why.\n});\ntest("b", () => { is(x, 2) })\n',
  });
  const at = (line: number) => ({ id: '', runner: 'node', file: 'a.test.js', line, titlePath: [], tags: [] });
  const trees = { before, after, partOf: () => 'suite' } as unknown as Trees;
  expect([isEdited(projectOf(after), trees, at(1), at(2)), isEdited(projectOf(after), trees, at(2), at(5))]).toEqual([
    false,
    true,
  ]);
});
