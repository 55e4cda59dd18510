// Chooses the commit that a change is measured from.
import { WaylayError } from '../base/errors.js';
import type { Change } from './change.js';
import { type CiBuild, ciBuild } from './ci.js';
import { commitOf, git, gitAnswer } from './git.js';
import { isSourceName } from './source-kinds.js';
import { closest } from './spelling.js';

type Base = NonNullable<Change['base']>;

export const usualDefaultBranches = ['main', 'master', 'trunk', 'develop'];

/** The merge base of HEAD and `wanted`. Before the first commit there is none, and every line is new. */
export async function findBase(repository: string, wanted: string | undefined): Promise<Change['base']> {
  if (wanted !== undefined && /^(-|\s*$)/.test(wanted)) {
    throw new WaylayError(`"${wanted}" is not the name of a branch or commit.`, 'Name one, as in --base main.');
  }
  const head = await commitOf(repository, 'HEAD');
  if (!head) {
    if (wanted === undefined) return undefined;
    throw new WaylayError(`There is no commit yet to compare with ${wanted}.`, 'Commit first, or use --all.');
  }
  const ci = wanted === undefined ? ciBuild(process.env) : {};
  const { ref, branch } = await findRef(repository, wanted, ci);
  const base = await mergeBaseWith(repository, ref);
  const buildsTheBase = base.commit === head && (ci.target !== undefined || ci.branch === branch);
  return buildsTheBase ? baseBeforePush(repository, base, ci) : base;
}

/** CI has checked out the base itself, as it does after a merge. Compared with itself, it would pass every gate. */
async function baseBeforePush(repository: string, itself: Base, { before, target }: CiBuild): Promise<Base> {
  if (before && !target) {
    if (!(await commitOf(repository, before))) await refuseMissingBase(repository, before);
    const base = await mergeBaseWith(repository, before);
    if (base.commit !== itself.commit) return { ...base, ref: 'the commit before the push' };
  }
  const edits = await git(repository, 'status', '--porcelain', '-z', '--untracked-files=no');
  if (edits.split('\0').some(isSourceName)) return itself;
  throw new WaylayError(
    `This CI build has checked out ${itself.ref} itself, and the CI names no earlier commit to compare it with.`,
    target
      ? "Check out the pull request's own commit, or name a base with --base REF."
      : 'Name a base, as in --base HEAD^, or use --all, or run waylay on pull requests only.',
  );
}

async function mergeBaseWith(repository: string, ref: string): Promise<Base> {
  const commit = await gitAnswer(repository, 'merge-base', 'HEAD', ref);
  if (commit) return { ref, commit };
  await refuseShallowClone(repository, `its merge base with ${ref}`);
  throw new WaylayError(`HEAD and ${ref} share no history.`, 'Name another base with --base REF, or use --all.');
}

/** `branch` is the name without its remote. */
async function findRef(
  repository: string,
  wanted: string | undefined,
  ci: CiBuild,
): Promise<{ ref: string; branch: string }> {
  const remotes = (await git(repository, 'remote')).split('\n').filter(Boolean);
  const onRemotes = (branch: string) => [...new Set(['origin', ...remotes])].map((remote) => `${remote}/${branch}`);
  const named = wanted ?? ci.target ?? ci.defaultBranch;
  for (const branch of named ? [named] : await defaultBranches(repository, onRemotes('HEAD'))) {
    // Unless the user names it, a local branch comes second: it is often stale.
    const refs = wanted ? [branch, ...onRemotes(branch)] : [...onRemotes(branch), branch];
    for (const ref of refs) if (await commitOf(repository, ref)) return { ref, branch };
  }
  return refuseMissingBase(repository, named);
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
