// Gives a copy the user's git state: HEAD, the index, branches, tags and config. Objects are borrowed, and never written.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gitAnswer } from '../project/git.js';

const shared = /^(?:config|packed-refs|refs|reftable|info|shallow|description)$/;
/** A linked worktree has these of its own. */
const ofWorktree = /^(?:\w*HEAD|index|sharedindex\.\w+|config\.worktree|info)$/;

/** The later value of a key wins. */
const overrides = `
[core]
	bare = false
	# A copied file keeps its size and time of change, and nothing else that the index has noted.
	checkStat = minimal
	trustctime = false
	fsmonitor = false
[gc]
	auto = 0
[protocol]
	# The remotes can be seen, but a mutant cannot push to one.
	allow = never
${['file', 'ssh', 'git', 'http', 'https'].map((name) => `[protocol "${name}"]\n\tallow = never\n`).join('')}`;

/** Does nothing if git does not take `worktree` for the top of one. */
export async function freezeGitFolder(worktree: string, to: string): Promise<void> {
  const answer = await gitAnswer(worktree, '--git-dir=.git', 'rev-parse', '--git-dir', '--git-common-dir');
  const [own, common] = answer?.split('\n').map((path) => resolve(worktree, path)) ?? [];
  if (!own || !common) return;
  mkdirSync(join(to, 'objects/info'), { recursive: true });
  writeFileSync(join(to, 'objects/info/alternates'), `${join(common, 'objects')}\n`);
  copyEntries(common, shared, to);
  copyEntries(own, ofWorktree, to);
  for (const file of ['config', 'config.worktree'].map((name) => join(to, name)).filter(existsSync))
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^\s*worktree\s*=.*$/gim, '') + overrides);
  // A file for each branch would have to be checked before every trial.
  await gitAnswer(to, '--git-dir=.', 'pack-refs', '--all');
}

function copyEntries(from: string, names: RegExp, to: string): void {
  const filter = (path: string): boolean => !path.endsWith('.lock');
  for (const name of readdirSync(from).filter((one) => names.test(one)))
    cpSync(join(from, name), join(to, name), { recursive: true, dereference: true, filter });
}
