// A trusted folder may hold journeys alone. What else they need comes from the base, and never from the change.
import { posix } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { type Config, configSchema } from '../project/config-schema.js';
import { globMatcher } from '../project/globs.js';
import { projectPath, repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { configIn } from './config.js';
import { partsOf } from './files.js';
import { declaresTests } from './helpers.js';
import { isManifest } from './manifest.js';
import type { TrustedSource } from './source.js';
import { putFiles, type Tree, textIn, treeAt } from './tree.js';

type Place = Pick<Project, 'dir' | 'repository'>;

interface Completed {
  readonly tree: Tree;
  readonly config: Config;
  /** Files that are the verifier's wherever they lie, since the folder holds nothing else. */
  readonly extras: ReadonlySet<string>;
}

export async function completeFolder(
  place: Place,
  { name, tree }: TrustedSource,
  base: Tree | undefined,
  applyFlags: (config: Config) => Config,
): Promise<Completed> {
  const fallback = tree.files.has(repositoryPath(place, 'package.json')) ? undefined : base;
  if (fallback) putFiles(tree.root, fallback, await missingSettings(place, tree, fallback));
  const project = { ...place, config: applyFlags(await configIn(place, treeAt(tree.root))) };
  const partOf = await partsOf(project, treeAt(tree.root), tree);
  if (![...tree.files].some((path) => partOf(path) === 'suite')) {
    throw new WaylayError(
      `The folder ${name} holds no journey.`,
      'Lay it out as the project is, with the journeys at the same paths.',
    );
  }
  if (fallback) putFiles(tree.root, fallback, await missingFiles(project, tree, fallback));
  const isExtra = (path: string): boolean => !!fallback && !fallback.files.has(path) && !/(^|\/)src\//.test(path);
  return { tree: treeAt(tree.root), config: project.config, extras: new Set([...tree.files].filter(isExtra)) };
}

async function missingSettings(place: Place, folder: Tree, base: Tree): Promise<string[]> {
  const partOf = await partsOf({ ...place, config: configSchema.parse({}) }, base, base);
  // A config in another language takes the place of the base's.
  const stemOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);
  const stems = new Set([...folder.files].map(stemOf));
  return [...base.files].filter(
    (path) => !stems.has(stemOf(path)) && (isManifest(path) || partOf(path) === 'settings'),
  );
}

/** All but the base's journeys and settings. The app comes too, since only beside it can a helper be told from the app. */
async function missingFiles(project: Project, folder: Tree, base: Tree): Promise<string[]> {
  const { config } = project;
  const partOf = await partsOf(project, base, base);
  const isListed = globMatcher([config, ...(config.suites ?? [])].flatMap(({ journeys }) => journeys ?? []));
  const isJourney = (path: string): boolean =>
    isListed(projectPath(project, path)) || (isSourceName(path) ? declaresTests : /^appId:/m).test(textIn(base, path));
  const isTaken = (path: string): boolean => (partOf(path) === 'suite' ? !isJourney(path) : partOf(path) === 'app');
  return [...base.files].filter((path) => !folder.files.has(path) && isTaken(path));
}
