// A copy is the project to whatever runs in it, and no program in it can write to the user's disk.
import { execSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, realpathSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { fingerprint } from '../../src/mapping/fingerprint.js';
import { watchForChanges } from '../../src/twin/changed-files.js';
import { Copy } from '../../src/twin/copy.js';
import { makeSlotTempFolder, removeRun } from '../../src/twin/run-folder.js';
import { freezeSourceTree } from '../../src/twin/source-tree.js';
import { commitAll, git, scratchFolder, writeFiles } from '../support/index.js';

const home = scratchFolder('home');
const project = join(home, 'work/shop');
const run = (cwd: string, command: string) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
const freeze = (repository = project) =>
  freezeSourceTree(repository, join(scratchFolder('run'), 'source'), () => false);
const copyOf = async (repository = project) => Copy.create(await freeze(repository), scratchFolder('slot'));
const usersFiles = () => run(home, 'find . -type f ! -path "*/.git/index" -exec cksum {} + | sort');

beforeAll(() => {
  vi.stubEnv('XDG_CACHE_HOME', scratchFolder('cache'));
  writeFiles(home, {
    'uploads/a.txt': 'a',
    'libs/package.json': '{ "type": "module" }',
    'libs/fees/index.js': "import rate from 'rate';\nexport default rate;\n",
    'libs/node_modules/rate/index.js': 'module.exports = 5;\n',
    'work/node_modules/above/index.js': 'module.exports = 2;\n',
    'work/shop/.gitignore': 'node_modules\n',
    'work/shop/.waylay/ledger/kill.json': '{}',
    'work/shop/docs/a.md': 'a',
    'work/shop/node_modules/own/index.js': 'module.exports = 1;\n',
  });
  utimesSync(join(project, 'docs/a.md'), 1e9, 1e9);
  symlinkSync('../../uploads', join(project, 'uploads'));
  symlinkSync(join(home, 'uploads/later.txt'), join(project, 'dangling'));
  symlinkSync(join(project, 'docs'), join(home, 'uploads/back'));
  symlinkSync(join(home, 'libs/fees'), join(project, 'node_modules/fees'));
  git(project, 'init', '--initial-branch=main');
  commitAll(project, 'Start');
  git(project, 'tag', 'v1.0');
  git(project, 'init', '--bare', join(home, 'origin.git'));
  git(project, 'remote', 'add', 'origin', join(home, 'origin.git'));
  git(project, 'push', '--set-upstream', 'origin', 'main');
  git(project, 'config', 'shop.region', 'north');
  git(project, 'worktree', 'add', '-b', 'side', join(home, 'side'));
  for (const dir of [project, join(home, 'side')]) {
    writeFiles(dir, { 'docs/staged.md': 'b' });
    git(dir, 'add', 'docs');
  }
});

test.each(['work/shop', 'side'])('git answers in a copy of %s as it does there', async (folder) => {
  const questions = `git ls-files; git describe --tags; git branch --show-current; git for-each-ref; git log --oneline;
    git config shop.region; git remote -v; git status --short --branch docs .waylay`;
  const { root } = await copyOf(join(home, folder));
  expect(run(root, questions)).toBe(run(join(home, folder), questions));
  expect(run(root, 'git rev-parse --show-toplevel').trim()).toBe(root);
});

test('a submodule is a repository in the copy too', async () => {
  const [outer, inner] = [scratchFolder('outer'), scratchFolder('inner')];
  for (const dir of [outer, inner]) {
    git(dir, 'init');
    writeFiles(dir, { 'a.txt': dir });
    commitAll(dir, 'Start');
  }
  git(outer, '-c', 'protocol.file.allow=always', 'submodule', 'add', inner, 'sub');
  const questions = 'git ls-files --recurse-submodules; git status --short; git -C sub rev-parse HEAD --show-prefix';
  expect(run((await copyOf(outer)).root, questions)).toBe(run(outer, questions));
});

test('a temp folder whose path is too long for a socket gets a short one, which goes with the run', async () => {
  const runDir = join(scratchFolder('x'.repeat(60)), `waylay-run-${process.pid}-longer`);
  const temp = makeSlotTempFolder(runDir, join(runDir, 'slot-0'));
  expect([temp.length < 56, realpathSync(temp)]).toEqual([true, join(runDir, 'slot-0/tmp')]);
  await removeRun(runDir);
  expect(() => lstatSync(join(temp, '../..'))).toThrow('ENOENT');
});

test("a shell's writes reach neither the user's disk nor the next copy, and are undone", async () => {
  const before = usersFiles();
  const copy = await copyOf();
  const sum = `node --input-type=module -e "import a from 'own'; import b from 'above'; import c from 'fees/index.js'; console.log(String(a + b + c))"`;
  expect(run(copy.root, sum).trim()).toBe('8');
  expect(statSync(join(copy.root, 'docs/a.md')).mtimeMs).toBe(1e12);

  const files =
    'node_modules/own/index.js node_modules/fees/index.js ../node_modules/above/index.js uploads/a.txt uploads/back/a.md dangling';
  run(copy.root, `for file in ${files}; do echo '// x' >> $file; done; git tag v2.0`);
  expect(readFileSync(join(copy.root, 'docs/a.md'), 'utf8')).toBe('a// x\n');
  expect(() => run(copy.root, 'git push origin v2.0')).toThrow('not allowed');
  expect(usersFiles()).toBe(before);

  copy.restore(copy.pristine);
  expect(run(copy.root, 'cat uploads/a.txt; git tag')).toBe('av1.0\n');
  expect(run((await copyOf()).root, 'cat node_modules/own/index.js')).toBe('module.exports = 1;\n');
});

test('later copies link to the files of packages that an earlier one stored', async () => {
  const inodes = [await copyOf(), await copyOf(), { root: project }].map(
    ({ root }) => statSync(join(root, 'node_modules/own/index.js')).ino,
  );
  expect(inodes[1]).toBe(inodes[0]);
  expect(inodes[2]).not.toBe(inodes[0]);
});

test("a journey's files are noticed, and a runner's results are not", async () => {
  const [copy, temp] = [await copyOf(), scratchFolder('temp')];
  const changesOf = (command: string) => {
    const hasChanged = watchForChanges(copy, temp);
    run(copy.root, `sleep 0.02; ${command}`);
    return hasChanged();
  };
  expect(changesOf(`mkdir docs/test-results ${temp}/playwright-1 && touch docs/test-results/a`)).toBe(false);
  expect(changesOf('touch docs/new && rm docs/new')).toBe(true);
  expect(changesOf('echo b > uploads/a.txt')).toBe(true);
  expect(changesOf(`touch ${temp}/cart.json`)).toBe(true);
});

test('the fingerprint follows linked packages, installed files and git', async () => {
  const prints = [fingerprint(await freeze(), {})];
  expect(fingerprint(await freeze(), {})).toBe(prints[0]);
  for (const edit of [
    () => writeFiles(home, { 'libs/fees/index.js': 'export default 0;\n' }),
    () => writeFiles(home, { 'libs/node_modules/rate/index.js': 'module.exports = 6;\n' }),
    () => writeFiles(project, { 'node_modules/own/index.js': 'module.exports = 3;\n' }),
    () => git(project, 'tag', 'v1.1'),
  ]) {
    edit();
    prints.push(fingerprint(await freeze(), {}));
  }
  expect(new Set(prints).size).toBe(5);
});

test('a link to a very large folder is refused, with its name', async () => {
  const large = scratchFolder('large');
  run(large, `node -e "fs.ftruncateSync(fs.openSync('film', 'w'), 3 * 1024 ** 3)"`);
  mkdirSync(join(home, 'side/media'));
  symlinkSync(large, join(home, 'side/media/films'));
  await expect(freeze(join(home, 'side'))).rejects.toThrow('The link media/films leads to more than 2 GB');
});
