// Asks git questions. Nothing here writes to the user's repository.
import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { WaylayError } from '../base/errors.js';

export interface GitOptions {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** Paths are never patterns, and the user's diff options do not reach the output that is parsed. */
const plainGit = { GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', GIT_DIFF_OPTS: undefined, LC_ALL: 'C' };

export function gitBytes(cwd: string, args: readonly string[], { input, env }: GitOptions = {}): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = {
      cwd,
      encoding: 'buffer',
      maxBuffer: 1024 ** 3,
      env: { ...process.env, ...plainGit, ...env },
    } as const;
    const child = execFile('git', args, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT')
        reject(new WaylayError('git was not found.', 'Install git, and put it on the PATH.'));
      else
        reject(
          new WaylayError(
            `git failed: ${String(stderr).trim() || error.message}`,
            'Check that `git status` works here.',
          ),
        );
    });
    // If git stops reading, its exit status says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export async function git(cwd: string, ...args: string[]): Promise<string> {
  return String(await gitBytes(cwd, args));
}

/** The trimmed answer to a question that may have none. */
export async function gitAnswer(cwd: string, ...args: string[]): Promise<string | undefined> {
  return git(cwd, ...args).then(
    (answer) => answer.trim() || undefined,
    () => undefined,
  );
}

/** The hash of the commit that a branch, tag or hash names, if there is one. */
export function commitOf(repository: string, ref: string): Promise<string | undefined> {
  return gitAnswer(repository, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
}

/** Relative to the repository. Installed packages are left out even where nothing ignores them. */
export async function listFiles(
  repository: string,
  which: 'untracked' | 'all',
  under: readonly string[] = [],
): Promise<string[]> {
  const tracked = which === 'all' ? ['--cached'] : [];
  const untracked = ['--others', '--exclude-standard', '--exclude=node_modules'];
  const names = await git(repository, 'ls-files', '-z', ...tracked, ...untracked, '--', ...under);
  return [...new Set(names.split('\0'))].filter(Boolean);
}

export async function findRepository(cwd: string): Promise<string> {
  if (!existsSync(cwd)) throw new WaylayError(`The folder ${cwd} does not exist.`, 'Name the folder of your project.');
  try {
    return realpathSync((await git(cwd, 'rev-parse', '--show-toplevel')).replace(/\r?\n$/, ''));
  } catch (error) {
    if (!/not a git repository|must be run in a work tree/.test(String(error))) throw error;
    throw new WaylayError(`${cwd} is not in a git repository.`, 'Run waylay in your project, or run `git init` first.');
  }
}
