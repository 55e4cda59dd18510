import { chmodSync, readdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Scope } from '../../src/project/change.js';
import { findChange, listAppFiles } from '../../src/project/changes.js';
import { pathsChangedSince, readBlobs } from '../../src/project/diff.js';
import { createRepository, type Repository } from './repository.js';

const numbered = (count: number, name = 'step') =>
  Array.from({ length: count }, (_, index) => `${name}(${index + 1});\n`).join('');
const ten = numbered(10);
const edited = ten.replace('step(4)', 'skip(4)');

async function changeOf(repository: Repository, scope: Scope = { base: 'main' }, folder = '.') {
  const { files, skipped } = await findChange(await repository.open(folder), scope);
  return {
    files,
    lines: Object.fromEntries(files.map(({ path, lines }) => [path, lines])),
    skipped: Object.fromEntries(skipped.map(({ path, kind, reason }) => [path, `${kind}: ${reason}`])),
  };
}

describe('the changed lines', () => {
  it('take in committed, staged, unstaged and untracked work, but nothing ignored or deleted', async () => {
    const repository = createRepository({
      'a.js': ten,
      'b.js': ten,
      'c.js': ten,
      'gone.js': numbered(3, 'gone'),
      '.gitignore': 'out',
    });
    repository.git('switch', '--create', 'work');
    repository.commit({ 'a.js': edited });
    repository.write({ 'b.js': `${ten}more();\n` });
    repository.git('add', 'b.js');
    repository.write({
      'c.js': `first();\n${edited}`,
      'new.js': 'one();\ntwo();',
      'out/x.js': ten,
      'node_modules/x/x.js': ten,
    });
    rmSync(join(repository.dir, 'gone.js'));
    const { files, lines, skipped } = await changeOf(repository);
    expect(lines).toEqual({ 'a.js': [4], 'b.js': [11], 'c.js': [1, 5], 'new.js': [1, 2] });
    expect(files.map(({ baseSource }) => baseSource)).toEqual([ten, ten, ten, undefined]);
    expect(skipped).toEqual({});
  });

  it('are none when only the README changes', async () => {
    const repository = createRepository({ 'a.js': ten });
    repository.write({ 'README.md': 'Hello' });
    expect(await changeOf(repository)).toMatchObject({
      files: [],
      skipped: { 'README.md': expect.stringMatching(/^not-source/) },
    });
  });

  it('follow renames, whether or not git was told of them', async () => {
    const repository = createRepository({ 'a.js': numbered(9, 'same'), 'b.js': ten });
    repository.git('mv', 'a.js', 'pure.js');
    renameSync(join(repository.dir, 'b.js'), join(repository.dir, 'moved.js'));
    repository.write({ 'moved.js': edited });
    expect((await changeOf(repository)).files).toEqual([{ path: 'moved.js', lines: [4], baseSource: ten }]);
  });

  it('leave out changes of mode, time and line endings', async () => {
    const repository = createRepository({
      'mode.js': ten,
      'time.js': ten,
      'time.png': Buffer.from([0, 1]),
      'crlf.js': ten,
    });
    chmodSync(join(repository.dir, 'mode.js'), 0o755);
    for (const path of ['time.js', 'time.png']) utimesSync(join(repository.dir, path), 1, 1);
    repository.write({ 'crlf.js': edited.replaceAll('\n', '\r\n') });
    const { lines, skipped } = await changeOf(repository);
    expect([lines, skipped]).toEqual([{ 'crlf.js': [4] }, {}]);
  });

  it('name binaries, other encodings, links and submodules with their cause, and go on', async () => {
    const repository = createRepository({ 'a.js': ten });
    const latin1 = Buffer.from('caf\xe9();\n', 'latin1');
    repository.write({ 'a.js': edited, 'logo.png': Buffer.from([0x89, 0, 0xff]), 'old.txt': latin1, 'old.js': latin1 });
    symlinkSync('a.js', join(repository.dir, 'link.js'));
    repository.git('clone', '.', 'three.js');
    repository.git('add', '--all');
    const { lines, skipped } = await changeOf(repository);
    expect(lines).toEqual({ 'a.js': [4] });
    expect(skipped).toEqual({
      'link.js': 'unreadable: a symbolic link',
      'logo.png': 'not-source: not JavaScript or TypeScript',
      'old.js': 'unreadable: not UTF-8 text',
      'old.txt': 'not-source: not JavaScript or TypeScript',
      'three.js': 'not-source: a folder or a submodule',
    });
  });

  it('are found under any file name', async () => {
    const names = [
      'src/café.ts',
      'app/[id]/(shop)/page.tsx',
      'app/i/(shop)/page.tsx',
      'a b.js',
      '-x.js',
      ':x.js',
      'q"\\\t\n.js',
      '日本.js',
    ];
    const repository = createRepository(Object.fromEntries(names.map((name) => [name, ten])));
    repository.write(Object.fromEntries(names.map((name) => [name, edited])));
    expect((await changeOf(repository)).lines).toEqual(Object.fromEntries(names.map((name) => [name, [4]])));
    for (const scope of [{ base: 'main' }, { all: true }]) {
      expect(Object.keys((await changeOf(repository, { ...scope, paths: ['app/[id]'] })).lines)).toEqual([names[1]]);
    }
  });

  it("do not depend on the user's diff settings", async () => {
    const repository = createRepository({
      'web/a.js': ten,
      'web/b.js': ten,
      '.gitattributes': 'a.js diff=upper\nb.js -diff\n',
    });
    const settings = {
      'diff.external': 'false',
      'diff.upper.textconv': 'tac',
      'diff.noprefix': 'true',
      'diff.mnemonicPrefix': 'true',
      'diff.relative': 'true',
      'diff.context': '9',
      'diff.interHunkContext': '9',
      'diff.renames': 'copies',
      'color.ui': 'always',
    };
    for (const [key, value] of Object.entries(settings)) repository.git('config', key, value);
    repository.write({ 'web/a.js': edited.replace('step(7)', 'skip(7)'), 'web/b.js': edited });
    expect((await changeOf(repository, { base: 'main' }, 'web')).lines).toEqual({ 'a.js': [4, 7], 'b.js': [4] });
  });

  it('are read in the middle of a merge conflict', async () => {
    const repository = createRepository({ 'a.js': ten, 'b.js': ten });
    repository.git('branch', 'work');
    repository.commit({ 'a.js': edited });
    repository.git('switch', 'work');
    repository.commit({ 'a.js': ten.replace('step(4)', 'hop(4)'), 'b.js': edited });
    expect(() => repository.git('merge', 'main')).toThrow();
    expect((await changeOf(repository)).lines).toEqual({ 'a.js': [4, 5, 6, 7, 8], 'b.js': [4] });
  });

  it('are exactly the inserted ones, whatever they hold', async () => {
    const repository = createRepository({ 'a.js': ten });
    const text = fc.constantFrom('++ b.js', '@@ -1 +1 @@', 'diff --git a b', 'a\rb', 'a\u2028b', '\0', 'plain');
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(10), text), { minLength: 1 }), async (insertions) => {
      const rows = ten.trimEnd().split('\n');
      for (const [index, row] of insertions) rows.splice(index, 0, row);
      repository.write({ 'a.js': `${rows.join('\n')}\n` });
      expect((await changeOf(repository)).lines['a.js']).toEqual(
        rows.flatMap((row, index) => (row.startsWith('step') ? [] : index + 1)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  });

  it('are found without writing to the repository', async () => {
    const repository = createRepository({ 'a.js': ten, 'b.js': ten });
    repository.git('config', 'core.splitIndex', 'true');
    repository.git('update-index', '--split-index');
    repository.write({ 'a.js': edited, 'b.js': ten, 'new.js': 'one();' });
    const stamps = () =>
      readdirSync(repository.dir, { recursive: true, encoding: 'utf8' })
        // Git itself touches a shared index whenever it reads one.
        .map((path) => [path, path.includes('sharedindex') || statSync(join(repository.dir, path)).mtimeMs]);
    const before = stamps();
    expect((await changeOf(repository)).lines).toEqual({ 'a.js': [4], 'new.js': [1] });
    expect(stamps()).toEqual(before);
  });
});

describe('paths', () => {
  it('narrow the scope, however they are spelt', async () => {
    const repository = createRepository({ 'src/a.js': 'a();\n', 'src2/b.js': 'b();\n' });
    for (const path of ['src', './src/', 'src\\a.js', join(repository.dir, 'src')]) {
      expect((await changeOf(repository, { all: true, paths: [path] })).lines).toEqual({ 'src/a.js': [1] });
    }
  });

  it('must exist, and lie in the repository', async () => {
    const repository = createRepository({ 'a.js': ten });
    await expect(changeOf(repository, { all: true, paths: ['b.js'] })).rejects.toThrow('b.js does not exist');
    await expect(changeOf(repository, { all: true, paths: ['..'] })).rejects.toThrow('outside the repository');
  });

  it('are accounted for when git ignores them', async () => {
    const repository = createRepository({ '.gitignore': 'out', 'out/a.js': ten });
    expect((await changeOf(repository, { all: true, paths: ['out'] })).skipped).toEqual({
      out: 'excluded: git lists no file there',
    });
  });
});

describe('a project in a sub-folder', () => {
  const manifest = (name: string, dependencies = {}) => JSON.stringify({ name, dependencies });
  const sources = [
    'apps/web/a.js',
    'libs/ui/a.js',
    'libs/ui/test/a.js',
    'libs/money/a.js',
    'libs/other/a.js',
    'root.js',
  ];

  it.each([
    ['npm', { 'package.json': '{"workspaces":["apps/*","libs/*"]}' }, '*', '^1.0.0'],
    [
      'yarn',
      { 'package.json': '\uFEFF{"workspaces":{"packages":["apps/*","libs/**"]}}' },
      'workspace:^',
      'workspace:*',
    ],
    ['pnpm', { 'pnpm-workspace.yaml': 'packages:\n  - apps/*\n  - ./libs/*/' }, 'workspace:*', 'workspace:../money'],
    ['file and link', {}, 'file:../../libs/ui', 'link:../money'],
  ])('takes in the packages that it depends on: %s', async (_, root, ui, money) => {
    const repository = createRepository({
      ...root,
      'apps/web/package.json': manifest('web', { ui }),
      'libs/ui/package.json': manifest('ui', { money, web: '*' }),
      'libs/money/package.json': manifest('money'),
      'libs/other/package.json': manifest('other'),
    });
    repository.write(Object.fromEntries(sources.map((path) => [path, 'one();\n'])));
    const { lines, skipped } = await changeOf(repository, { base: 'main' }, 'apps/web');
    const app = ['../../libs/money/a.js', '../../libs/ui/a.js', 'a.js'];
    expect(Object.keys(lines)).toEqual(app);
    expect(skipped).toEqual({
      '../../libs/other/a.js': expect.stringMatching(/^outside-project/),
      '../../libs/ui/test/a.js': expect.stringMatching(/^journey/),
      '../../root.js': expect.stringMatching(/^outside-project/),
    });
    expect(await listAppFiles(await repository.open('apps/web'))).toEqual(app);
  });
});

describe('files that git was told to overlook', () => {
  it('count with their edits, and the index keeps its flags', async () => {
    const repository = createRepository({ 'assumed.js': ten, 'skipped.js': ten, 'both.js': ten, 'gone.js': 'gone();' });
    repository.git('update-index', '--assume-unchanged', 'assumed.js', 'both.js', 'gone.js');
    repository.git('update-index', '--skip-worktree', 'skipped.js', 'both.js');
    repository.git('config', 'core.ignoreStat', 'true');
    repository.write({ 'assumed.js': edited, 'skipped.js': edited, 'both.js': edited });
    rmSync(join(repository.dir, 'gone.js'));
    const flags = repository.git('ls-files', '-v');
    expect((await changeOf(repository)).lines).toEqual({ 'assumed.js': [4], 'skipped.js': [4], 'both.js': [4] });
    expect(await pathsChangedSince(repository.dir, 'main')).toEqual(['assumed.js', 'both.js', 'gone.js', 'skipped.js']);
    expect(repository.git('ls-files', '-v')).toBe(flags);
  });

  it.each(['--sparse-index', '--no-sparse-index'])(
    'are refused where a checkout with %s leaves them out',
    async (flag) => {
      const repository = createRepository({ 'here/a.js': ten, 'away/b.js': ten, 'away/c.js': ten });
      repository.git('switch', '--create', 'work');
      repository.commit({ 'here/a.js': edited, 'docs/a.md': '', 'test/a.test.js': '' });
      repository.git('branch', 'harmless');
      repository.commit({ 'away/b.js': edited });
      repository.git('sparse-checkout', 'set', '--cone', flag, 'here');
      await expect(changeOf(repository)).rejects.toThrow(/sparse checkout.*: away\/b\.js\.$/);
      await expect(changeOf(repository, { all: true })).rejects.toThrow('away/b.js, away/c.js');
      expect((await changeOf(repository, { base: 'main', paths: ['here'] })).lines).toEqual({ 'here/a.js': [4] });
      expect(await listAppFiles(await repository.open())).toEqual(['here/a.js']);
      repository.git('switch', 'harmless');
      expect((await changeOf(repository)).lines).toEqual({ 'here/a.js': [4] });
    },
  );

  it('are refused in a package that the project depends on, and in no other', async () => {
    const repository = createRepository({
      'package.json': '{ "workspaces": ["*"] }',
      'web/package.json': '{ "dependencies": { "money": "*" } }',
      'money/package.json': '{ "name": "money" }',
      'admin/package.json': '{ "name": "admin" }',
    });
    repository.git('switch', '--create', 'work');
    repository.commit({ 'money/a.js': ten, 'admin/a.js': ten });
    repository.git('sparse-checkout', 'set', '--cone', 'web');
    await expect(changeOf(repository, { base: 'main' }, 'web')).rejects.toThrow(/at: \.\.\/money\/a\.js\.$/);
  });
});

it('reads a blob as it reads a file, whatever its byte-order mark', async () => {
  const repository = createRepository({ a: '\uFEFF{"é":1}', b: Buffer.from('\uFEFF{"é":1}', 'utf16le') });
  const blobs = ['a', 'b'].map((path) => repository.git('rev-parse', `HEAD:${path}`));
  expect([...(await readBlobs(repository.dir, blobs)).values()]).toEqual(['{"é":1}', '{"é":1}']);
});
