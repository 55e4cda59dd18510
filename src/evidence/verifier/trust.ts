// `--trusted`: the change's app, beside a verifier that the change has had no hand in.
import { join } from 'node:path';
import { findBase } from '../../project/base.js';
import type { Change, Scope } from '../../project/change.js';
import { refuseTwoScopes } from '../../project/changes.js';
import type { Config } from '../../project/config-schema.js';
import { isSourceName } from '../../project/conventions.js';
import { gitAnswer } from '../../project/git.js';
import { projectPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { completeFolder } from './completion.js';
import { configIn } from './config.js';
import { type Part, partsOf } from './files.js';
import { readTrustedSource } from './source.js';
import { createStandIn, sharePackages } from './stand-in.js';
import { Swap } from './swap.js';
import { commitTree, type Tree, treeAt, workingTree } from './tree.js';

export interface Trust {
  readonly name: string;
  /** Stands in for the user's project. */
  readonly project: Project;
  readonly base: Change['base'];
  readonly tree: Tree;
  readonly partOf: (path: string) => Part;
  /** The files of the verifier that the change edits, to no effect. Relative to the project. */
  readonly setAside: readonly string[];
}

/** `choose` lays the caller's choices over a config. Nothing of the change's own config is read. */
export async function establishTrust(
  place: Pick<Project, 'dir' | 'repository'>,
  { trusted, ...scope }: Scope & { readonly trusted: string },
  scratch: string,
  choose: (config: Config) => Config,
): Promise<Trust> {
  refuseTwoScopes(scope);
  const source = await readTrustedSource(place, trusted, join(scratch, 'trusted'));
  const base = scope.all ? undefined : await findBase(place.repository, scope.base);
  const baseTree = base && (await commitTree(place.repository, base.commit, join(scratch, 'before')));
  const { tree, config, extras } = source.folder
    ? await completeFolder(place, source, baseTree, choose)
    : { tree: source.tree, config: choose(await configIn(place, source.tree)), extras: new Set() };
  const home = { ...place, config };
  async function partsBeside(other: Tree): Promise<Trust['partOf']> {
    const partOf = await partsOf(home, tree, other);
    return (path) => (extras.has(path) && partOf(path) === 'app' ? 'suite' : partOf(path));
  }

  const commit = await gitAnswer(place.repository, 'rev-parse', '--verify', '--quiet', 'HEAD');
  const standIn = await createStandIn(home, join(scratch, 'change'), commit, source.folder);
  const [listed, present] = [await workingTree(place.repository), treeAt(standIn.repository)];
  const partOf = await partsBeside(listed);
  // An ignored file can be a journey or a config as well. Other ignored files, such as a saved login, stay.
  const counts = (path: string): boolean =>
    listed.files.has(path) || tree.files.has(path) || isSourceName(path) || partOf(path) === 'settings';
  const copied = { ...present, files: new Set([...present.files].filter(counts)) };
  const swap = new Swap(copied, tree, await partsBeside(copied), config);
  const inScope = (path: string): boolean => !source.projectOnly || !projectPath(place, path).startsWith('../');
  swap.apply(standIn.repository, swap.paths.filter(inScope));
  sharePackages(standIn);

  const edits = baseTree ? new Swap(baseTree, listed, partOf, config).paths : [];
  const setAside = edits
    .map((path) => projectPath(place, path))
    .filter((path) => !path.startsWith('.waylay/') || !path.endsWith('.gitignore'));
  const project = { dir: standIn.dir, repository: standIn.repository, config };
  return { name: source.name, project, base, tree, partOf, setAside };
}
