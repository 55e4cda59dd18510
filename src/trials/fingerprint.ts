// One hash of all that could change a verdict: every file, the packages, the config, the environment and waylay itself.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import glob from 'fast-glob';
import type { SourceTree } from '../twin/source-tree.js';

/** These differ from one shell or CI job to the next, and say nothing of the app. */
const incidental =
  /^(?:_|SHLVL|OLDPWD|PWD|INIT_CWD|TERM\w*|COLORTERM|COLUMNS|LINES|(?:FORCE_|NO_)?COLOR|HOSTNAME|WINDOWID|TMUX\w*|SSH_\w+|XDG_SESSION\w*|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_\w+|npm_\w+|(?:GITHUB|RUNNER|ACTIONS|CI|BUILDKITE|CIRCLE|BITBUCKET|VSCODE)_\w+)$/;

const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('base64url');
const hashedTrees = new WeakMap<SourceTree, Map<string, string>>();

export function fingerprint(tree: SourceTree, settings: unknown): string {
  return hashOf(JSON.stringify([hashSetting(tree, settings), [...hashFiles(tree)]]));
}

/** All but the repository's own files. */
export function hashSetting(tree: SourceTree, settings: unknown): string {
  const env = Object.entries(process.env).filter(([name]) => !incidental.test(name));
  const waylay = readFileSync(fileURLToPath(new URL('../../../package.json', import.meta.url)), 'utf8');
  const packages = tree.packageFolders.map((folder) => hashPackages(join(tree.repository, folder)));
  return hashOf(JSON.stringify([waylay, process.version, process.platform, settings, env.sort(), packages]));
}

/** By path in the repository, in a stable order. */
export function hashFiles(tree: SourceTree): ReadonlyMap<string, string> {
  const hashes = hashedTrees.get(tree) ?? new Map(hashFolder(tree.dir, ''));
  hashedTrees.set(tree, hashes);
  return hashes;
}

function hashFolder(root: string, folder: string): [string, string][] {
  const entries = readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return hashFolder(root, path);
    if (entry.isSymbolicLink()) return [[path, hashOf(readlinkSync(join(root, path)))]];
    const { size, mtimeMs } = statSync(join(root, path));
    return [[path, hashOf(size > 2 ** 30 ? `${size} ${mtimeMs}` : readFileSync(join(root, path)))]];
  });
}

/** The lockfile is among the files. This catches packages that are not what it says. */
function hashPackages(cwd: string): string {
  const manifests = glob.sync('{*,@*/*}/package.json', { cwd, suppressErrors: true }).sort();
  return hashOf(Buffer.concat(manifests.map((manifest) => readFileSync(join(cwd, manifest)))));
}
