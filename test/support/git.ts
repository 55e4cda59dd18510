// Runs git in a scratch project, whatever the developer's own settings are.
import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';

const identity = ['-c', 'user.name=waylay tests', '-c', 'user.email=tests@example.com'];

export function git(project: string, ...args: string[]): string {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd: project, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(project: string, message: string): void {
  git(project, 'add', '--all');
  git(project, 'commit', '--allow-empty', '--message', message);
}
