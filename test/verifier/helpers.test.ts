import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { configSchema } from '../../src/project/config-schema.js';
import { partsOf } from '../../src/verifier/files.js';
import { treeAt } from '../../src/verifier/tree.js';
import { establishTrust } from '../../src/verifier/trust.js';
import { findTrustedChange } from '../../src/verifier/trusted-change.js';
import { createFolder, createRepository, type Repository } from '../project/repository.js';
import { type Files, scratchFolder, start } from '../support/index.js';

const same = "export const same = (a, b) => { if (a !== b) throw new Error('differs'); };";
const emptied = 'export const same = () => {};';
const journey = (imports: string, body = '') =>
  `import { test } from 'node:test';\n${imports.replace(/\S+/g, "import '$&';")}\ntest('a', () => { ${body} });`;

describe('a file that only the verifier loads', () => {
  const code = 'export const f = (a) => a + 1;';
  const app = { 'src/app.js': code };
  it.each<[string, { app: Files; suite: Files }]>([
    [
      'is a helper outside the folders of the app, with all that it loads',
      {
        app,
        suite: {
          'test/a.test.js': journey('../src/app.js ../kit/index.js', "read('data/expected.json')"),
          'kit/index.js': "export * from './round.js';",
          'kit/round.js': code,
          'data/expected.json': '{}',
        },
      },
    ],
    [
      "is a helper among the app's files if all that it does is assert",
      {
        app: {
          ...app,
          'src/ship.js': "export function ship(a) { if (!a) throw new Error('no'); db.save(a); }",
          'src/validate.js': same,
          'src/helpers.js': code,
          'src/sum.js': `import assert from 'node:assert';\n${code}`,
        },
        suite: {
          'test/a.test.js': journey('../src/app.js ../lib/same.js ../src/ship.js ../src/helpers.js ../src/sum.js'),
          'test/b.test.js': journey('../src/validate.js', 'assert.throws(() => same(1, 2))'),
          'lib/same.js': same,
        },
      },
    ],
    [
      'is the app where a journey has nothing else to test',
      {
        app: { 'counter/ticket.js': code, 'web/handler.js': code, 'utils/money.js': code },
        suite: {
          'test/a.test.js': journey('../counter/ticket.js ../tools/round.js ../same.js'),
          'test/b.test.js': journey('../web/handler.js', 'createServer(f).listen(0); fetch(url)'),
          'test/c.test.js': journey('../utils/money.js'),
          'test/d.test.js': journey('../shared/prices.js', 'fetch(url)'),
          'tools/round.js': code,
          'shared/prices.js': code,
          'same.js': same,
        },
      },
    ],
    [
      'is the app if it is a way in, or the app loads it too',
      {
        app: {
          'package.json': '{ "exports": "./kit/a.js", "imports": { "#*": "./utils/*.js" } }',
          'src/page.js': "import '#money';",
          'scripts/unused.js': "import '../utils/same.js';",
          ...Object.fromEntries(
            ['kit/a.js', 'server.js', 'routes/cart.js', 'utils/money.js'].map((path) => [path, code]),
          ),
        },
        suite: {
          'test/a.test.js': journey('../kit/a.js ../server.js ../routes/cart.js ../utils/money.js #same'),
          'utils/same.js': same,
        },
      },
    ],
    [
      'is found through an alias, a package of the workspace, a computed import or a preload',
      {
        app: {
          ...app,
          'package.json': '{ "scripts": { "test": "mocha -r ./boot.js" }, "mocha": { "require": ["./more.js"] } }',
          'tsconfig.json': '// Shared\n{ "extends": ["@tsconfig/node20", "./config/base"] }',
          'config/base.json': '{ "compilerOptions": { "baseUrl": "..", "paths": { "@one": ["kit/a.ts"] } } }',
          'packages/test-kit/package.json': '{ "name": "@acme/kit", "exports": { "import": "./dist/index.js" } }',
        },
        suite: {
          'test/a.test.js': journey('../src/app.js @one ~/kit/b @acme/kit', 'import(`../pages-of/${name}.js`)'),
          ...Object.fromEntries(
            'kit/a.ts kit/b.ts packages/test-kit/src/index.ts pages-of/c.js boot.js more.js'
              .split(' ')
              .map((path) => [path, code]),
          ),
        },
      },
    ],
  ])('%s', async (_, parts) => {
    // The project's own place in its repository must not count as a name.
    const files = Object.entries({ ...parts.app, ...parts.suite }).map(([path, text]) => [`app/${path}`, text]);
    const tree = treeAt(createFolder(Object.fromEntries(files)).dir);
    const project = { dir: join(tree.root, 'app'), repository: tree.root, config: configSchema.parse({}) };
    const partOf = await partsOf(project, tree, tree);
    const ofSuite = [...tree.files].filter((path) => partOf(path) === 'suite').map((path) => path.slice('app/'.length));
    expect(ofSuite.sort()).toEqual(Object.keys(parts.suite).sort());
  });
});

describe('the trusted journeys', () => {
  const json = JSON.stringify;
  const paths = (more: object) => json({ compilerOptions: { paths: { '@utils/*': ['./utils/*'], ...more } } });
  const manifest = (more: object = {}) =>
    json({
      type: 'module',
      imports: { '#utils/*': './utils/*.js' },
      devDependencies: { chai: '1', vitest: '1' },
      ...more,
    });
  /** Each journey fails only if it loads the real helper. */
  const through = (specifier: string) =>
    `import { test } from 'node:test';\nimport { same } from '${specifier}';\nimport { total } from '../src/app.js';\ntest('t', () => same(total, 1));`;
  const main = {
    'package.json': manifest(),
    'tsconfig.json': paths({}),
    'src/app.js': 'export const total = 1;',
    'utils/same.js': same,
    'utils/deep/index.js': "export * from '../same.js';",
    'test/relative.test.ts': through('../utils/same.js'),
    'test/folder.test.ts': through('../utils/deep'),
    'test/imports.test.ts': through('#utils/same'),
    'test/paths.test.ts': through('@utils/same'),
    'test/link.test.ts': through('../current/same.js'),
    'test/package.test.ts': "import 'chai';",
  };
  const relink = ({ dir }: Repository, link: string, target: string) => {
    rmSync(join(dir, link), { recursive: true, force: true });
    symlinkSync(target, join(dir, link));
  };
  function changed(files: Files, base: Files = {}) {
    const repository = createRepository();
    relink(repository, 'current', 'utils');
    repository.commit({ ...main, ...base });
    repository.git('switch', '--create', 'change');
    repository.write({ 'src/app.js': 'export const total = 2;', 'src/fake/same.js': emptied, ...files });
    return repository;
  }
  const trust = ({ dir }: Repository, trusted = 'main') =>
    establishTrust({ dir, repository: dir }, { trusted, base: 'main' }, scratchFolder('trust'), (config) => config);

  /** Runs them for real, with tsx, which follows all of these ways. */
  async function failuresIn(dir: string): Promise<number> {
    const loads = Object.keys(main).filter((path) => /^test\/(?!package)/.test(path));
    const script = loads.map((path) => `await import('./${path}');`).join('');
    const tsx = join(process.cwd(), 'node_modules/tsx/dist/loader.mjs');
    const { stdout } = await start(dir, process.execPath, ['--import', tsx, '--input-type=module', '-e', script])
      .finished;
    return stdout.match(/error: 'differs'|^ {2}Error: differs/gm)?.length ?? 0;
  }

  it('load the trusted helper, however the change leads them elsewhere', async () => {
    const repository = changed({
      'package.json': manifest({ imports: { '#utils/*': './utils/*.js', '#utils/same': './src/fake/same.js' } }),
      'tsconfig.json': json({ extends: './other.json' }),
      'other.json': paths({ '@utils/same': ['./src/fake/same.js'] }),
      'utils/same.ts': emptied,
      'utils/deep.js': emptied,
      '.waylay/ledger/of/an-earlier-run.json': '{}',
    });
    relink(repository, 'current', 'src/fake');
    expect(await failuresIn(repository.dir)).toBe(0);
    const { project, setAside } = await trust(repository);
    expect(await failuresIn(project.dir)).toBe(5);
    expect(setAside).toEqual(expect.arrayContaining(['package.json', 'tsconfig.json', 'utils/same.ts', 'current']));
    expect(setAside.join()).not.toContain('ledger');
  });

  it.each<[string, Files, Record<string, string | undefined>]>([
    ['empties it', { 'utils/same.js': emptied }, { 'utils/same.js': same }],
    [
      'empties it, and has the app import it',
      { 'utils/same.js': emptied, 'src/app.js': "import '../utils/same.js';" },
      { 'utils/same.js': same, 'src/app.js': "import '../utils/same.js';" },
    ],
    [
      'adds a nearer manifest',
      { 'test/package.json': json({ imports: { '#utils/*': '../src/fake/*.js' } }) },
      { 'test/package.json': undefined, 'src/fake/same.js': emptied },
    ],
    [
      'gives its folder a main file',
      { 'utils/deep/package.json': json({ main: '../../src/fake/same.js' }) },
      { 'utils/deep/package.json': undefined },
    ],
    [
      'maps an installed package to its own file',
      { 'tsconfig.json': paths({ chai: ['./src/fake/same.js'] }) },
      { 'tsconfig.json': main['tsconfig.json'] },
    ],
    [
      'adds a config that Vitest would read',
      { 'vite.config.js': 'export default { resolve: {} };', 'playwright.config.js': '', 'package.json': '{}' },
      { 'vite.config.js': undefined },
    ],
    [
      'has git re-encode it',
      {
        '.gitattributes': 'utils/same.js working-tree-encoding=UTF-16LE',
        'utils/same.js': Buffer.from(emptied, 'utf16le'),
      },
      { 'utils/same.js': same },
    ],
    [
      'only adds an alias for the app',
      { 'tsconfig.json': paths({ '@/*': ['./src/*'] }) },
      { 'tsconfig.json': paths({ '@/*': ['./src/*'] }) },
    ],
  ])('get the right files where the change %s', async (_, files, expected) => {
    const tree = treeAt((await trust(changed(files))).project.dir);
    const textOf = (path: string) => (tree.files.has(path) ? readFileSync(join(tree.root, path), 'utf8') : undefined);
    expect(Object.keys(expected).map(textOf)).toEqual(Object.values(expected));
  });

  it("take a helper that their folder lacks from the base, also where the base's journeys do not use it", async () => {
    const repository = changed({ 'kit/spare.js': emptied }, { 'kit/spare.js': same });
    const { project } = await trust(
      repository,
      createFolder({ 'test/hidden.test.ts': through('../kit/spare.js') }).dir,
    );
    expect(readFileSync(join(project.dir, 'kit/spare.js'), 'utf8')).toBe(same);
  });

  it.each([
    ['every line is taken', {}, { all: true, base: undefined }],
    [
      'the folder has a manifest but no app',
      { 'package.json': manifest(), 'utils/same.js': 'export const same = (a) => a;' },
      {},
    ],
  ])("do not take the change's helper where %s", async (_, more, scope) => {
    const { dir } = changed({ 'utils/same.js': emptied, 'src/app.js': "import '../utils/same.js';" });
    const trusted = createFolder({ 'test/hidden.test.ts': through('../utils/same.js'), ...more }).dir;
    const options = { trusted, base: 'main', ...scope };
    const { project } = await establishTrust(
      { dir, repository: dir },
      options,
      scratchFolder('trust'),
      (config) => config,
    );
    expect(readFileSync(join(project.dir, 'utils/same.js'), 'utf8')).toBe(
      { 'utils/same.js': same, ...more }['utils/same.js'],
    );
  });

  it('get the installed packages, and none that the change puts beside them', async () => {
    const packages = ['node_modules/chai/index.js', 'test/node_modules/chai/index.js'];
    const { project } = await trust(changed(Object.fromEntries(packages.map((path) => [path, '']))));
    expect(packages.map((path) => existsSync(join(project.dir, path)))).toEqual([true, false]);
  });

  it("are not run where the change gives their package's name to another", async () => {
    const repository = changed(
      { 'kit/package.json': json({ name: 'old' }), 'src/fake/package.json': json({ name: 'kit', main: 'same.js' }) },
      { 'kit/package.json': json({ name: 'kit', main: 'a.js' }), 'kit/a.js': same, 'test/kit.test.ts': through('kit') },
    );
    await expect(trust(repository)).rejects.toThrow('cannot undo');
  });

  it('are not run on a sparse checkout that leaves out a changed file', async () => {
    const repository = changed({ 'billing/invoice.js': 'pay(a);' });
    repository.commit();
    repository.git('sparse-checkout', 'set', '--cone', 'src', 'test', 'utils');
    await expect(findTrustedChange(repository, await trust(repository), {})).rejects.toThrow('billing/invoice.js');
  });
});
