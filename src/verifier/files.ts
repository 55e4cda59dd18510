// Tells the verifier's files from the app's: journeys, their helpers and data, and the settings that say how they run.
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { createClassifier } from '../project/classify.js';
import { globMatcher } from '../project/globs.js';
import { projectPath, repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { filesOfCommands } from './command-files.js';
import { appFolder, findHelpers } from './helpers.js';
import { ImportGraph } from './import-graph.js';
import { isManifest } from './manifest.js';
import { type Tree, textIn } from './tree.js';

export type Part = 'suite' | 'settings' | 'app';

const settingsFile =
  /(^|\/)(\.waylay\/.*|\.mocharc(\.\w+)?|\.npmrc|cucumber\.\w+|(playwright|wdio|cypress|vitest|jest|ava|waylay)([.-][\w.-]+)?[.-](conf|config|workspace|projects|e2e)([.-][\w-]+)?\.\w+)$/;
const suiteData = /(^|\/)(\.maestro|[^/]+\.(spec|test)\.\w+-snapshots)\/|\.(snap|feature)$/;

/**
 * Paths are relative to the repository. A file is what `authority` takes it for, so that no edit can move it from one
 * part to another.
 */
export async function partsOf(project: Project, authority: Tree, other: Tree): Promise<(path: string) => Part> {
  const [first, second] = await Promise.all([partsIn(project, authority), partsIn(project, other)]);
  return (path) => {
    const part = first(path);
    return part === 'app' && !authority.files.has(path) ? second(path) : part;
  };
}

async function partsIn(userProject: Project, tree: Tree): Promise<(path: string) => Part> {
  const config = { ...userProject.config, exclude: [] };
  const project = { config, repository: tree.root, dir: join(tree.root, repositoryPath(userProject, '.')) };
  const { classify } = await createClassifier(project);
  const isJourney = globMatcher(journeyGlobs(project));
  const { checks, entries } = filesOfCommands(project, tree);
  const isTransformConfig = transformConfigs(project, tree);
  let helpers: ReadonlyMap<string, Part> | undefined;

  /** By the file's own name, place and content. */
  function ownPart(path: string): Part {
    if (isManifest(path)) return 'app';
    if (settingsFile.test(path) || isTransformConfig(path)) return 'settings';
    const local = projectPath(project, path);
    // A data file belongs to the suite if code in the same place would.
    const found = classify(isSourceName(path) ? local : `${local}.js`);
    if (found.kind === 'tooling' && found.reason === "the runner's config") return 'settings';
    return found.kind === 'journey' || isJourney(local) || suiteData.test(path) || checks.has(path) ? 'suite' : 'app';
  }

  function helperParts(): Map<string, Part> {
    const graph = new ImportGraph(tree);
    const verifier = [...tree.files].filter((path) => ownPart(path) !== 'app');
    const nameOf = (path: string): string => projectPath(project, path).replace(/^(\.\.\/)+/, '');
    const ofSuite = graph.reachedFrom(verifier.filter((path) => ownPart(path) === 'suite'));
    const found = findHelpers(graph, { verifier: new Set(verifier), entries, nameOf });
    return new Map([...found].map((path) => [path, ofSuite.has(path) ? 'suite' : 'settings']));
  }

  return (path) => {
    const part = ownPart(path);
    if (part !== 'app' || isManifest(path) || !tree.files.has(path)) return part;
    helpers ??= helperParts();
    return helpers.get(path) ?? part;
  };
}

/** The config's globs, and the folders of their own that they lie in. */
function journeyGlobs({ config }: Project): string[] {
  const globs = [config, ...(config.suites ?? [])].flatMap(({ journeys }) => journeys ?? []);
  const folders = globs.map((glob) => picomatch.scan(glob)).flatMap(({ base, negated }) => (negated ? [] : base));
  return [...globs, ...folders.filter((folder) => /\w/.test(folder) && !appFolder.test(folder))];
}

/** The configs of Vite and Babel build the app. They are the runner's too where it compiles the journeys by them. */
function transformConfigs({ config }: Project, tree: Tree): (path: string) => boolean {
  const named = (name: RegExp): string[] => [...tree.files].filter((path) => name.test(posix.basename(path)));
  const mention = (paths: string[], words: RegExp): boolean => paths.some((path) => words.test(textIn(tree, path)));
  const chosen: string[] = [config, ...(config.suites ?? [])].flatMap(({ runner }) => runner ?? []);
  const hasPlaywright = named(/^playwright\.config\./).length > 0;
  const uses = (runner: string): boolean =>
    chosen.length > 0
      ? chosen.includes(runner)
      : !hasPlaywright && mention(named(/^(package\.json|vite\.config\.\w+)$/), new RegExp(`\\b${runner}\\b`));
  const vitestConfigs = named(/^vitest\.config\./);
  const byVite = uses('vitest') && (vitestConfigs.length === 0 || mention(vitestConfigs, /vite\.config/));
  const byBabel = uses('jest');
  return (path) =>
    (byVite && /(^|\/)vite\.config\.\w+$/.test(path)) ||
    (byBabel && /(^|\/)(babel\.config\.\w+|\.babelrc(\.\w+)?|\.swcrc)$/.test(path));
}
