// Tells the verifier's files from the app's: journeys, their helpers and data, and the settings that say how they run.
import { dirname, join, posix } from 'node:path';
import picomatch from 'picomatch';
import { createClassifier } from '../../project/classify.js';
import { isSourceName } from '../../project/conventions.js';
import { globMatcher } from '../../project/globs.js';
import { projectPath, repositoryPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { groupBy } from '../../report/tally.js';
import { readManifest } from '../../twin/scripts.js';
import { isManifest, servingCommands, verifyingCommands, verifyingScripts } from './manifest.js';
import { type Tree, textIn } from './tree.js';

/** Paths are relative to the repository. */
export type Part = 'suite' | 'settings' | 'app';

const settingsFile =
  /(^|\/)(\.waylay\/.*|\.mocharc(\.\w+)?|\.npmrc|(playwright|vitest|jest|waylay)([.-][\w.-]+)?[.-](conf|config|workspace|projects|e2e)([.-][\w-]+)?\.\w+)$/;
const suiteData = /(^|\/)(\.maestro|[^/]+\.(spec|test)\.\w+-snapshots)\/|\.snap$/;
const appFolder = /(^|\/)(src|app|lib|server|client|public)(\/|$)/;
const helperName =
  /(^|[/._-])(helpers?|support|fixtures?|harness|matchers?|assertions?|tests?|e2e|spec|journeys?|steps|checks?|smoke|verify)[/._-]/i;
const importsAssert = /['"](node:)?assert(\/strict)?['"]/;
const relativeImport = /(?:\bfrom|\bimport|\brequire)\s*\(?\s*['"](\.{1,2}(?:\/[^'"]*)?)['"]/g;

/** A file is what `authority` takes it for, so that no edit can move it from one part to another. */
export async function partsOf(project: Project, authority: Tree, other: Tree): Promise<(path: string) => Part> {
  const [first, second] = await Promise.all([partsIn(project, authority), partsIn(project, other)]);
  return (path) => (authority.files.has(path) ? first(path) : second(path));
}

async function partsIn(home: Project, tree: Tree): Promise<(path: string) => Part> {
  const config = { ...home.config, exclude: [] };
  const project = { config, repository: tree.root, dir: join(tree.root, repositoryPath(home, '.')) };
  const { classify } = await createClassifier(project);
  const isJourney = globMatcher(journeyGlobs(project));
  const named = namedFiles(project, tree);
  let importers: ReadonlyMap<string, readonly { from: string }[]> | undefined;

  function ownPart(path: string): Part {
    if (isManifest(path)) return 'app';
    if (settingsFile.test(path) || isVitestConfig(project, tree, path)) return 'settings';
    const local = projectPath(project, path);
    // Data lies where the suite's code would.
    const found = classify(isSourceName(path) ? local : `${local}.js`);
    if (found.kind === 'tooling' && found.reason === "the runner's config") return 'settings';
    return found.kind === 'journey' || isJourney(local) || suiteData.test(path) || named.has(path) ? 'suite' : 'app';
  }

  /** A helper outside the usual folders shows itself by its name, and by being of use to the verifier alone. */
  function partOf(path: string, seen: readonly string[]): Part {
    const part = ownPart(path);
    const canBeImported = isSourceName(path) || (path.endsWith('.json') && !isManifest(path));
    if (part !== 'app' || appFolder.test(path) || !canBeImported) return part;
    importers ??= groupBy(importsIn(tree), ({ to }) => to);
    const users = (importers.get(path) ?? []).map(({ from }) => from).filter((from) => !seen.includes(from));
    if (users.length > 0 && users.every((from) => ownPart(from) === 'settings')) return 'settings';
    const helps = users.length > 0 && (helperName.test(path) || importsAssert.test(textIn(tree, path)));
    return helps && users.every((from) => partOf(from, [...seen, path]) !== 'app') ? 'suite' : 'app';
  }

  return (path) => partOf(path, []);
}

/** The config's globs, and the folders of their own that they lie in. */
function journeyGlobs({ config }: Project): string[] {
  const globs = [config, ...(config.suites ?? [])].flatMap(({ journeys }) => journeys ?? []);
  const folders = globs.map((glob) => picomatch.scan(glob)).flatMap(({ base, negated }) => (negated ? [] : base));
  return [...globs, ...folders.filter((folder) => /\w/.test(folder) && !appFolder.test(folder))];
}

/** Scripts that a command of the verifier runs. */
function namedFiles(project: Project, tree: Tree): Set<string> {
  const manifest = readManifest(project.dir);
  const { scripts = {} } = manifest;
  const filesIn = (commands: readonly string[]): string[] =>
    commands
      .flatMap((command) => String(command).split(/[\s;&|"'=<>()]+/))
      .map((word) => repositoryPath(project, word))
      .filter((path) => tree.files.has(path));
  const served = filesIn(servingCommands(manifest, project.config));
  const commands = verifyingScripts(scripts, project.config).map((name) => scripts[name] ?? '');
  const checks = (path: string): boolean =>
    helperName.test(path) || /\.(sh|bash|bats|hurl)$/.test(path) || importsAssert.test(textIn(tree, path));
  return new Set(
    filesIn([...verifyingCommands(project.config), ...commands]).filter(
      (path) => !served.includes(path) && !appFolder.test(dirname(path)) && checks(path),
    ),
  );
}

/** Vite's config builds the app. It is the runner's only where Vitest runs the journeys by it. */
function isVitestConfig({ config }: Project, tree: Tree, path: string): boolean {
  if (!/(^|\/)vite\.config\.\w+$/.test(path)) return false;
  const runners = [config, ...(config.suites ?? [])].flatMap(({ runner }) => runner ?? []);
  const has = (name: RegExp): boolean => [...tree.files].some((file) => name.test(file));
  const usesVitest = runners.length > 0 ? runners.includes('vitest') : !has(/(^|\/)playwright\.config\./);
  return usesVitest && !has(/(^|\/)vitest\.config\./) && /\btest\s*:/.test(textIn(tree, path));
}

function* importsIn(tree: Tree): Iterable<{ from: string; to: string }> {
  const stemOf = (path: string): string => path.replace(/\.([cm]?[jt]sx?|json)$/, '').replace(/\/(index)?$/, '');
  const byStem = groupBy(tree.files, stemOf);
  for (const from of [...tree.files].filter(isSourceName)) {
    for (const [, specifier = ''] of textIn(tree, from).matchAll(relativeImport)) {
      for (const to of byStem.get(stemOf(posix.join(dirname(from), specifier))) ?? []) yield { from, to };
    }
  }
}
