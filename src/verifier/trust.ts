// `--trusted`: the change's app, beside a verifier that the change cannot alter.
import { join, posix } from 'node:path';
import { findBase } from '../project/base.js';
import type { Change, Scope } from '../project/change.js';
import { refuseTwoScopes } from '../project/changes.js';
import type { Config } from '../project/config-schema.js';
import { commitOf } from '../project/git.js';
import { isWithin, projectPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { configIn } from './config.js';
import { type Part, partsOf } from './files.js';
import { foldersOf } from './path-mappings.js';
import { undoRedirects } from './redirects.js';
import { createScratchRepository, sharePackages } from './scratch-repository.js';
import { readTrustedSource } from './source.js';
import { Swap } from './swap.js';
import { commitTree, type Tree, treeAt, withOnly, workingTree } from './tree.js';
import { completeFolder } from './trusted-folder.js';

export interface Trust {
  readonly name: string;
  /** A copy of the user's project, with the trusted verifier in it. */
  readonly project: Project;
  readonly base: Change['base'];
  readonly tree: Tree;
  readonly partOf: (path: string) => Part;
  /** The files of the verifier that the change edits, to no effect. Relative to the project. */
  readonly setAside: readonly string[];
}

const writtenByRuns = /(^|\/)\.waylay\/(\.gitignore$|ledger\/)/;
const buildFolder = /(^|\/)(dist|build|out|lib)\//;

type Place = Pick<Project, 'dir' | 'repository'>;

/** `applyFlags` lays the command line's flags over a config. Nothing of the change's own config is read. */
export async function establishTrust(
  place: Place,
  { trusted, ...scope }: Scope & { readonly trusted: string },
  scratch: string,
  applyFlags: (config: Config) => Config,
): Promise<Trust> {
  refuseTwoScopes(scope);
  const source = await readTrustedSource(place, trusted, join(scratch, 'trusted'));
  const base = scope.all ? undefined : await findBase(place.repository, scope.base);
  const treeOf = (found: Change['base']) =>
    found && commitTree(place.repository, found.commit, join(scratch, 'before'));
  const baseTree = await treeOf(base);
  const { tree, config, extras } = source.folder
    ? await completeFolder(place, source, baseTree ?? (await treeOf(await defaultBaseOf(place))), applyFlags)
    : { tree: source.tree, config: applyFlags(await configIn(place, source.tree)), extras: new Set() };
  const userProject = { ...place, config };
  async function partsBeside(other: Tree): Promise<Trust['partOf']> {
    const partOf = await partsOf(userProject, tree, other);
    return (path) => (extras.has(path) && partOf(path) === 'app' ? 'suite' : partOf(path));
  }

  const commit = await commitOf(place.repository, 'HEAD');
  const copy = await createScratchRepository(userProject, join(scratch, 'change'), commit, source.folder);
  const listed = await workingTree(place.repository);
  const partOf = await partsBeside(listed);
  const isIgnored = (path: string): boolean => !listed.files.has(path) && !tree.files.has(path);
  const inScope = (path: string): boolean => !source.projectOnly || !projectPath(place, path).startsWith('../');

  // An ignored file can be a journey or a config as well. Other ignored files, such as a saved login, stay.
  const copied = withOnly(
    treeAt(copy.repository),
    (path) => !isIgnored(path) || isSourceName(path) || partOf(path) === 'settings',
  );
  const swap = new Swap(copied, tree, await partsBeside(copied), config);
  swap.apply(copy.repository, swap.paths.filter(inScope));

  const verifier = [...tree.files].filter((path) => inScope(path) && partOf(path) !== 'app');
  // The trusted tree has no build to compare the change's with.
  const readCopy = () => withOnly(treeAt(copy.repository), (path) => !(isIgnored(path) && buildFolder.test(path)));
  const redirects = undoRedirects(tree, new Set(verifier), readCopy);
  // Packages beside the journeys would come before the installed ones, unless an install belongs there.
  const besideVerifier = new Set(verifier.flatMap(foldersOf));
  const installsIn = (folder: string): boolean =>
    tree.files.has(posix.join(folder, 'package.json')) || isWithin(join(place.repository, folder), place.dir);
  sharePackages(copy, (folder) => installsIn(folder) || !besideVerifier.has(folder));

  const edits = baseTree ? new Swap(baseTree, listed, partOf, config).paths : [];
  const isLeftByARun = (path: string): boolean => writtenByRuns.test(path) && !baseTree?.files.has(path);
  const setAside = [...new Set([...edits, ...redirects])]
    .filter((path) => !isLeftByARun(path))
    .map((path) => projectPath(place, path));
  const project = { dir: copy.dir, repository: copy.repository, config };
  return { name: source.name, project, base, tree, partOf, setAside };
}

/** `--all` needs no base, but a trusted folder still takes what it lacks from one, if there is one. */
function defaultBaseOf({ repository }: Place): Promise<Change['base']> {
  return findBase(repository, undefined).catch(() => undefined);
}
