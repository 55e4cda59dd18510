// Chooses the commit that a change is measured from.
import { WaylayError } from '../errors.js';
import type { Change } from './change.js';
import { git, gitAnswer } from './git.js';
import { closest } from './spelling.js';

export const targetBranchVariables = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'BUILDKITE_PULL_REQUEST_BASE_BRANCH',
  'CHANGE_TARGET',
  'DRONE_TARGET_BRANCH',
  'CI_COMMIT_TARGET_BRANCH',
  'BITRISEIO_GIT_BRANCH_DEST',
  'CODEBUILD_WEBHOOK_BASE_REF',
  'CI_DEFAULT_BRANCH',
];
const usualDefaultBranches = ['main', 'master', 'trunk', 'develop'];

/** The merge base of HEAD and `wanted`. Before the first commit there is none, and every line is new. */
export async function findBase(repository: string, wanted: string | undefined): Promise<Change['base']> {
  if (wanted !== undefined && /^(-|\s*$)/.test(wanted)) {
    throw new WaylayError(`"${wanted}" is not the name of a branch or commit.`, 'Name one, as in --base main.');
  }
  if (!(await isCommit(repository, 'HEAD'))) {
    if (wanted === undefined) return undefined;
    throw new WaylayError(`There is no commit yet to compare with ${wanted}.`, 'Commit first, or use --all.');
  }
  const ref = await findRef(repository, wanted);
  const commit = await gitAnswer(repository, 'merge-base', 'HEAD', ref);
  if (commit) return { ref, commit };
  await refuseShallowClone(repository, `its merge base with ${ref}`);
  throw new WaylayError(`HEAD and ${ref} share no history.`, 'Name another base with --base REF, or use --all.');
}

async function findRef(repository: string, wanted: string | undefined): Promise<string> {
  const remotes = (await git(repository, 'remote')).split('\n').filter(Boolean);
  const onRemotes = (branch: string) => [...new Set(['origin', ...remotes])].map((remote) => `${remote}/${branch}`);
  // Unless the user names it, a local branch comes second: it is often stale.
  const freshestFirst = (branch: string) => [...onRemotes(branch), branch];
  const target = ciTargetBranch();

  let candidates: string[];
  if (wanted) candidates = [wanted, ...onRemotes(wanted)];
  else if (target) candidates = freshestFirst(target);
  else candidates = (await defaultBranches(repository, onRemotes('HEAD'))).flatMap(freshestFirst);

  for (const ref of candidates) if (await isCommit(repository, ref)) return ref;
  return refuseMissingBase(repository, wanted ?? target);
}

function ciTargetBranch(): string | undefined {
  const { env } = process;
  const travis = /^\d+$/.test(env.TRAVIS_PULL_REQUEST ?? '') ? env.TRAVIS_BRANCH : undefined;
  const branch = [...targetBranchVariables.map((name) => env[name]), travis].find(Boolean);
  return branch?.replace(/^refs\/heads\//, '');
}

/** Likeliest first. A repository with one branch has that as its default, whatever its name. */
async function defaultBranches(repository: string, remoteHeads: readonly string[]): Promise<string[]> {
  const [configured, local, shallow, ...heads] = await Promise.all([
    gitAnswer(repository, 'config', 'init.defaultBranch'),
    gitAnswer(repository, 'for-each-ref', '--count=2', '--format=%(refname:short)', 'refs/heads'),
    isShallow(repository),
    ...remoteHeads.map((head) => gitAnswer(repository, 'symbolic-ref', '--quiet', `refs/remotes/${head}`)),
  ]);
  const declared = heads.map((head) => head?.replace(/^refs\/remotes\/[^/]+\//, ''));
  const isClone = shallow || (await gitAnswer(repository, 'remote')) !== undefined;
  const only = isClone || local?.includes('\n') ? undefined : local;
  return [...declared, ...usualDefaultBranches, configured, only].filter((branch) => branch !== undefined);
}

async function refuseMissingBase(repository: string, name: string | undefined): Promise<never> {
  await refuseShallowClone(repository, name ?? 'the default branch');
  if (!name) throw new WaylayError('The default branch was not found.', 'Name a base with --base REF, or use --all.');
  const refs = await git(repository, 'for-each-ref', '--format=%(refname:short)');
  const meant = closest(name, refs.split('\n').filter(Boolean));
  throw new WaylayError(
    `The base "${name}" is not a branch, tag or commit of this repository.`,
    meant ? `Did you mean "${meant}"?` : 'Fetch it with `git fetch origin`, or name another with --base REF.',
  );
}

async function refuseShallowClone(repository: string, missing: string): Promise<void> {
  if (!(await isShallow(repository))) return;
  throw new WaylayError(
    `This clone is shallow, and does not hold ${missing}.`,
    'Deepen it with `git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"`. ' +
      'In GitHub Actions, give actions/checkout `fetch-depth: 0`.',
  );
}

async function isShallow(repository: string): Promise<boolean> {
  return (await gitAnswer(repository, 'rev-parse', '--is-shallow-repository')) === 'true';
}

async function isCommit(repository: string, ref: string): Promise<boolean> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  return (await gitAnswer(repository, ...args)) !== undefined;
}
