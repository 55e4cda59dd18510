// The project that a row is measured on. It is always a copy, so the original is never written to.
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative } from 'node:path';
import { git } from '../../test/support/git.js';
import { checkOut } from '../../test/support/projects.js';
import { scratchFolder } from '../../test/support/scratch.js';

export interface SubjectFlags {
  readonly base: string;
  readonly only?: readonly string[];
  readonly independent?: boolean;
}

export interface Subject {
  readonly dir: string;
  /** The merge base's commit. */
  readonly base: string;
  /** The arguments of `waylay run` that select the change. */
  readonly scope: readonly string[];
}

/** npm runs a script in the package's folder, and not where it was typed. */
export function typedPath(path: string): string {
  return path.startsWith('/') ? path : join(process.env.INIT_CWD ?? process.cwd(), path);
}

export function subjectOf(path: string | undefined, flags: SubjectFlags, standIn = () => checkOut('shop')): Subject {
  const original = path === undefined ? standIn() : realpathSync(typedPath(path));
  const base = git(original, 'merge-base', flags.base, 'HEAD');
  return {
    dir: path === undefined ? original : copyOf(original),
    base,
    scope: [...(flags.only ?? []), '--base', base],
  };
}

export function copyOf(original: string): string {
  const [top, copy] = [git(original, 'rev-parse', '--show-toplevel'), scratchFolder('bench')];
  git(copy, 'clone', '--shared', '--no-checkout', top, '.');
  git(copy, 'reset', git(top, 'rev-parse', 'HEAD'));
  mkdirSync(join(copy, '.git/info'), { recursive: true });
  appendFileSync(join(copy, '.git/info/exclude'), 'node_modules\ntest-results\n');

  /** Singly, so that tools' caches stay in the copy, and a workspace's links lead there. */
  function link(from: string, to: string): void {
    mkdirSync(to, { recursive: true });
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const [source, target] = [join(from, entry.name), join(to, entry.name)];
      if (entry.name.startsWith('@')) link(source, target);
      else if (!/^\.(cache|vite|tmp)/.test(entry.name)) {
        const inside = relative(top, realpathSync(source));
        symlinkSync(/^\.\.|node_modules/.test(inside) ? source : join(copy, inside), target);
      }
    }
  }
  function filter(from: string, to: string): boolean {
    if (basename(from) === 'node_modules') link(from, to);
    return !/\/(node_modules|\.git|\.waylay\/(out|cache|ledger))$/.test(from);
  }
  cpSync(top, copy, { recursive: true, verbatimSymlinks: true, filter });
  git(copy, 'commit', '--all', '--allow-empty', '--message', 'Keep the edits');
  return join(copy, relative(top, original));
}

/** Leaves nothing of earlier runs to help the next. */
export function forget({ dir }: Subject): void {
  for (const folder of ['cache', 'ledger']) rmSync(join(dir, '.waylay', folder), { recursive: true, force: true });
}

/** Forgets the earlier runs, and has the next take the journeys to be independent. The project must have no config. */
export function declareIndependent(subject: Subject): void {
  forget(subject);
  writeFileSync(join(subject.dir, 'waylay.config.json'), '{ "independentJourneys": true }\n', { flag: 'wx' });
}

export async function atBase<T>({ dir, base }: Subject, work: () => Promise<T>): Promise<T> {
  const head = git(dir, 'rev-parse', 'HEAD');
  git(dir, 'checkout', '--force', '--detach', base);
  return work().finally(() => git(dir, 'checkout', '--force', '--detach', head));
}
