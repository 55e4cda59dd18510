import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { findBase, targetBranchVariables } from '../../src/project/base.js';
import { findChange } from '../../src/project/changes.js';
import { cloneOf, createFolder, createRepository } from './repository.js';

beforeEach(() => {
  for (const name of [...targetBranchVariables, 'TRAVIS_PULL_REQUEST']) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

/** `work` leaves `main` at `fork`, and both then move on. */
function forked() {
  const origin = createRepository();
  const fork = origin.commit({ 'a.js': 'a();\n' });
  origin.git('switch', '--create', 'work');
  origin.commit({ 'mine.js': 'mine();\n' });
  origin.git('switch', 'main');
  const tip = origin.commit({ 'theirs.js': 'theirs();\n' });
  return { origin, fork, tip };
}

it("leaves out other people's work when the base has moved on, or was merged in", async () => {
  const { origin, fork, tip } = forked();
  origin.git('switch', 'work');
  expect(await findChange(await origin.open(), {})).toMatchObject({
    base: { ref: 'main', commit: fork },
    files: [{ path: 'mine.js' }],
  });
  origin.git('switch', '--detach', 'main');
  origin.git('merge', 'work', '--message=merge');
  expect(await findChange(await origin.open(), {})).toMatchObject({
    base: { commit: tip },
    files: [{ path: 'mine.js' }],
  });
});

it('finds main where only origin/main exists', async () => {
  const { origin, fork } = forked();
  expect(await findBase(cloneOf(origin, '--branch=work').dir, 'main')).toEqual({ ref: 'origin/main', commit: fork });
});

it("takes the remote's default branch, whatever its name", async () => {
  const { origin } = forked();
  origin.git('switch', '--create', 'stable');
  expect(await findBase(cloneOf(origin).dir, undefined)).toMatchObject({ ref: 'origin/stable' });
});

it('takes the only branch of a local repository', async () => {
  const repository = createRepository({});
  repository.git('branch', '--move', 'mine');
  expect(await findBase(repository.dir, undefined)).toMatchObject({ ref: 'mine' });
});

it("prefers the CI's target branch", async () => {
  const { dir } = cloneOf(forked().origin);
  const targets = {
    GITHUB_BASE_REF: 'work',
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'work',
    BITBUCKET_PR_DESTINATION_BRANCH: 'work',
    SYSTEM_PULLREQUEST_TARGETBRANCH: 'refs/heads/work',
  };
  for (const [name, value] of Object.entries(targets)) {
    vi.stubEnv(name, value);
    expect(await findBase(dir, undefined)).toMatchObject({ ref: 'origin/work' });
    vi.stubEnv(name, '');
  }
  expect(await findBase(dir, undefined)).toMatchObject({ ref: 'origin/main' });
});

it.each([[['--depth=1']], [['--depth=1', '--no-single-branch']]])(
  'refuses a clone made with %s, with a remedy that works',
  async (options) => {
    const { origin, fork } = forked();
    const clone = cloneOf(origin, '--branch=work', ...options);
    await expect(findBase(clone.dir, undefined)).rejects.toThrow('shallow');
    const refusal = await findBase(clone.dir, 'origin/main').catch((error) => error);
    expect(refusal).toMatchObject({ message: expect.stringContaining('shallow'), exitStatus: 2 });
    clone.git(
      ...refusal.remedy
        .match(/`git (.*?)`/)[1]
        .replaceAll('"', '')
        .split(' '),
    );
    expect(await findBase(clone.dir, 'origin/main')).toMatchObject({ commit: fork });
  },
);

it('refuses a base that is unknown, unrelated or an option', async () => {
  const { origin } = forked();
  await expect(findBase(origin.dir, 'mian')).rejects.toMatchObject({ remedy: 'Did you mean "main"?' });
  for (const ref of ['--output=x', '', ' '])
    await expect(findBase(origin.dir, ref)).rejects.toThrow('not the name of a branch');
  await expect(findBase(origin.dir, 'main..work')).rejects.toThrow('not a branch, tag or commit');
  origin.git('switch', '--orphan', 'alone');
  origin.commit();
  await expect(findBase(origin.dir, 'main')).rejects.toThrow('share no history');
});

it('takes every line before the first commit', async () => {
  const repository = createRepository();
  repository.write({ 'a.js': 'a();\nb();\n' });
  expect(await findChange(await repository.open(), {})).toEqual({
    files: [{ path: 'a.js', lines: [1, 2] }],
    skipped: [],
  });
  await expect(findBase(repository.dir, 'main')).rejects.toThrow('no commit yet');
});

it('tells a missing git from a missing repository', async () => {
  const folder = createFolder();
  await expect(folder.open()).rejects.toThrow('not in a git repository');
  vi.stubEnv('PATH', folder.dir);
  await expect(folder.open()).rejects.toThrow('git was not found');
});
