import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { findBase } from '../../src/project/base.js';
import { findChange } from '../../src/project/changes.js';
import { cloneOf, createFolder, createRepository } from './repository.js';

beforeEach(() => {
  // The machine that runs these tests may itself be a CI.
  for (const name of Object.keys(process.env)) if (!/^(PATH|HOME|TMPDIR)$/.test(name)) vi.stubEnv(name, undefined);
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

describe('in CI', () => {
  /** `main` has taken a push of two commits. `work` has one of its own, and `release` has none. */
  const origin = createRepository({ 'a.js': '' });
  origin.git('branch', 'release');
  const before = origin.commit({ 'b.js': '' });
  origin.commit({ 'c.js': '' });
  origin.commit({ 'd.js': '' });
  origin.git('switch', '--create', 'work');
  origin.commit({ 'e.js': '' });
  origin.git('switch', 'main');
  const [onWork, onMain] = [cloneOf(origin, '--branch=work'), cloneOf(origin)];
  const zeros = '0'.repeat(40);
  const eventFile = (event: object) => join(createFolder({ event: JSON.stringify(event) }).dir, 'event');

  async function baseIn({ dir }: { dir: string }, variables: string) {
    const pairs = variables.split(' ').map((pair) => pair.split('=') as [string, string]);
    for (const [name, value] of pairs) vi.stubEnv(name, value);
    return findBase(dir, undefined).finally(() => {
      for (const [name] of pairs) vi.stubEnv(name, undefined);
    });
  }

  /** For each service: a pull request of `work` into `release`, and a push to BRANCH, which stood at BEFORE. */
  it.each([
    [
      'GitHub Actions',
      'GITHUB_BASE_REF=release GITHUB_REF_NAME=7/merge',
      'GITHUB_EVENT_NAME=push GITHUB_BASE_REF= GITHUB_REF_NAME=BRANCH GITHUB_EVENT_PATH=EVENT_BEFORE',
    ],
    [
      'GitLab',
      'CI_MERGE_REQUEST_TARGET_BRANCH_NAME=release CI_DEFAULT_BRANCH=main',
      'CI_COMMIT_REF_NAME=BRANCH CI_DEFAULT_BRANCH=main CI_COMMIT_BEFORE_SHA=BEFORE',
    ],
    ['Bitbucket', 'BITBUCKET_PR_DESTINATION_BRANCH=release BITBUCKET_BRANCH=work', 'BITBUCKET_BRANCH=BRANCH'],
    ['Azure Pipelines', 'SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/release', 'BUILD_SOURCEBRANCH=refs/heads/BRANCH'],
    [
      'Buildkite',
      'BUILDKITE_PULL_REQUEST_BASE_BRANCH=release BUILDKITE_PIPELINE_DEFAULT_BRANCH=main',
      'BUILDKITE_PULL_REQUEST=false BUILDKITE_PULL_REQUEST_BASE_BRANCH= BUILDKITE_BRANCH=BRANCH',
    ],
    [
      'Jenkins',
      'JENKINS_URL=x CHANGE_TARGET=release BRANCH_NAME=PR-7',
      'JENKINS_URL=x GIT_BRANCH=origin/BRANCH gitlabTargetBranch=BRANCH GIT_PREVIOUS_SUCCESSFUL_COMMIT=BEFORE',
    ],
    [
      'Drone',
      'DRONE_BUILD_EVENT=pull_request DRONE_BRANCH=release DRONE_TARGET_BRANCH=release DRONE_REPO_BRANCH=main',
      'DRONE_BUILD_EVENT=push DRONE_BRANCH=BRANCH DRONE_TARGET_BRANCH=BRANCH DRONE_COMMIT_BEFORE=BEFORE',
    ],
    [
      'Woodpecker',
      'CI_PIPELINE_EVENT=pull_request CI_COMMIT_BRANCH=release CI_COMMIT_TARGET_BRANCH=release',
      'CI_PIPELINE_EVENT=push CI_COMMIT_BRANCH=BRANCH CI_COMMIT_TARGET_BRANCH=BRANCH CI_REPO_DEFAULT_BRANCH=main',
    ],
    ['Bitrise', 'BITRISEIO_GIT_BRANCH_DEST=release BITRISE_GIT_BRANCH=work', 'BITRISE_GIT_BRANCH=BRANCH'],
    [
      'CodeBuild',
      'CODEBUILD_WEBHOOK_EVENT=PULL_REQUEST_UPDATED CODEBUILD_WEBHOOK_BASE_REF=refs/heads/release',
      'CODEBUILD_WEBHOOK_EVENT=PUSH CODEBUILD_WEBHOOK_HEAD_REF=refs/heads/BRANCH CODEBUILD_WEBHOOK_PREV_COMMIT=BEFORE',
    ],
    [
      'Travis',
      'TRAVIS_PULL_REQUEST=7 TRAVIS_BRANCH=release',
      'TRAVIS_PULL_REQUEST=false TRAVIS_BRANCH=BRANCH TRAVIS_COMMIT_RANGE=BEFORE...abc',
    ],
    ['Semaphore', 'SEMAPHORE_GIT_PR_NUMBER=7 SEMAPHORE_GIT_BRANCH=release', 'SEMAPHORE_GIT_BRANCH=BRANCH'],
    ['AppVeyor', 'APPVEYOR_PULL_REQUEST_NUMBER=7 APPVEYOR_REPO_BRANCH=release', 'APPVEYOR_REPO_BRANCH=BRANCH'],
  ])('never compares a build on %s with itself', async (_, pullRequest, push) => {
    const pushTo = (branch: string, from: string) =>
      push
        .replace(/(?<=[=/])BRANCH/g, branch)
        .replace('=BEFORE', `=${from}`)
        .replace('EVENT_BEFORE', eventFile({ before: from }));
    expect(await baseIn(onWork, pullRequest)).toMatchObject({ ref: 'origin/release' });
    expect(await baseIn(onWork, pushTo('work', before))).toMatchObject({ ref: 'origin/main' });
    await expect(baseIn(onMain, pushTo('main', zeros))).rejects.toThrow('checked out origin/main itself');
    if (push.includes('BEFORE')) expect(await baseIn(onMain, pushTo('main', before))).toMatchObject({ commit: before });
  });

  it("takes the CI's word for the default branch, and for the target of a merge queue", async () => {
    for (const event of [
      { repository: { default_branch: 'release' } },
      { merge_group: { base_ref: 'refs/heads/release' } },
    ])
      expect(await baseIn(onWork, `GITHUB_EVENT_PATH=${eventFile(event)}`)).toMatchObject({ ref: 'origin/release' });
  });

  it('refuses a pull request whose target is checked out, and a push whose start was not fetched', async () => {
    await expect(baseIn(onMain, 'GITHUB_BASE_REF=main')).rejects.toMatchObject({
      remedy: expect.stringContaining('own commit'),
      exitStatus: 2,
    });
    const shallow = cloneOf(origin, '--depth=1');
    await expect(baseIn(shallow, `DRONE_BRANCH=main DRONE_COMMIT_BEFORE=${before}`)).rejects.toThrow('shallow');
  });

  it('lets a new branch with no commit of its own have no change', async () => {
    expect(await baseIn(onMain, 'CIRCLE_BRANCH=fresh')).toMatchObject({ ref: 'origin/main' });
  });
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
