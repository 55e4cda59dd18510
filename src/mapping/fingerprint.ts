// One hash of all that could change a verdict: every file, the packages, the config, the environment and waylay itself.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import glob from 'fast-glob';
import { hashOf } from '../twin/file-hash.js';
import { outsideFolder } from '../twin/links.js';
import type { PackageEntry } from '../twin/packages.js';
import type { SourceTree } from '../twin/source-tree.js';

/** These differ from one shell or CI job to the next, and say nothing of the app. */
const incidental =
  /^(?:_|SHLVL|OLDPWD|PWD|INIT_CWD|TERM\w*|COLORTERM|COLUMNS|LINES|(?:FORCE_|NO_)?COLOR|HOSTNAME|WINDOWID|TMUX\w*|SSH_\w+|XDG_SESSION\w*|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_\w+|npm_\w+|(?:GITHUB|RUNNER|ACTIONS|CI|BUILDKITE|CIRCLE|BITBUCKET|VSCODE)_\w+)$/;

/** Reading every package's manifest is slow enough to do only once. */
const packageHashes = new WeakMap<SourceTree, string[]>();

/** `leftOut` are paths in the repository. */
export function fingerprint(tree: SourceTree, settings: unknown, leftOut: ReadonlySet<string> = new Set()): string {
  const files = [...hashFiles(tree)].filter(([path]) => !leftOut.has(path));
  // These change with every install and commit. That is no loss for verdicts, which are kept only to resume a run.
  const packageFiles = [...tree.packages.values()].flat().map(stampOf);
  const gitFiles = glob.sync('**/.git/{HEAD,index,packed-refs,config,reftable/*}', { cwd: tree.historyDir, dot: true });
  const gitState = gitFiles.sort().map((path) => hashOf(readFileSync(join(tree.historyDir, path))));
  return hashOf(JSON.stringify([hashSetting(tree, settings), files, packageFiles, gitState]));
}

function stampOf(entry: PackageEntry): unknown {
  return entry.kind === 'file' ? [entry.path, entry.version.size, entry.version.mtimeMs] : entry;
}

/** All but the repository's own files, in a form that holds from one machine to the next. */
export function hashSetting(tree: SourceTree, settings: unknown): string {
  const env = Object.entries(process.env).filter(([name]) => !incidental.test(name));
  const waylay = createRequire(import.meta.url)('waylay/package.json');
  const packages =
    packageHashes.get(tree) ?? tree.packageFolders.map((folder) => hashPackages(join(tree.repository, folder)));
  packageHashes.set(tree, packages);
  const linked = sortedHashes(tree).flatMap(([path, hash]) => (isLinked(path) ? hash : []));
  return hashOf(JSON.stringify([waylay, process.version, process.platform, settings, env.sort(), packages, linked]));
}

/** By path in the repository, in a stable order. */
export function hashFiles(tree: SourceTree): ReadonlyMap<string, string> {
  return new Map(sortedHashes(tree).filter(([path]) => !isLinked(path)));
}

function sortedHashes({ hashes }: SourceTree): [string, string][] {
  return [...hashes].sort(([a], [b]) => (a < b ? -1 : 1));
}

function isLinked(path: string): boolean {
  return path.startsWith(`${outsideFolder}/`);
}

/** The lockfile is among the files. This catches packages that are not what it says. */
function hashPackages(cwd: string): string {
  const manifests = glob.sync('{*,@*/*}/package.json', { cwd, suppressErrors: true }).sort();
  return hashOf(Buffer.concat(manifests.map((manifest) => readFileSync(join(cwd, manifest)))));
}
