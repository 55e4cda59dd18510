// Finds the verifier's helpers outside the test folders: the files that it loads and the app does not.
// A journey may also import the very code that it tests. Taking that for a helper would undo the change's edit to it, and
// hide a regression, so most of this file tells the two apart.
import { posix } from 'node:path';
import { isSourceName } from '../project/source-kinds.js';
import { onlyAsserts } from './assertion-module.js';
import type { ImportGraph } from './import-graph.js';
import { textIn } from './tree.js';

export const appFolder = /(^|\/)(src|app|lib|server|client|public)(\/|$)/;
export const helperName =
  /(^|[/._-])(helpers?|support|fixtures?|harness|matchers?|assert(s|ions?)?|test(s|ing|kit)?|e2e|spec|journeys?|steps|checks?|smoke|verify|expected|golden|mocks?|stubs?)[/._-]/i;
export const importsAssert = /['"](node:)?assert(\/strict)?['"]/;
export const declaresTests = /^\s*(await )?(describe|it|test|suite)(\.\w+)*\(\s*['"`]/m;

const toolName = /(^|[/._-])(utils?|tools?|scripts?)[/._-]/i;
/** Among the app's own files, `helpers.js` is as likely to be the app's. Only these names count there. */
const testOnlyName =
  /(^|[/_-])(test(s|ing|kit)?|e2e|harness|matchers|assertions)([_-][^/]*)?\/(src|lib)\/|\/(assertions|matchers|harness)\.\w+$/i;
const frameworkFolder =
  /^(api|bin|components|controllers|functions|handlers|middlewares?|models|pages|routes|services|views|workers)\//;
const entryName = /^(app|cli|index|main|server|worker)\.\w+$/;
const startsServer = /\.listen\(|\bcreateServer\b|\b(express|fastify)\(|\bsupertest\b|\.inject\(/i;
const drivesFromOutside =
  /\b(fetch\(|(page|browser|cy)\.\w|playwright|puppeteer|child_process|execa|axios|undici|WebSocket)|['"](node:)?(https?|net|got|ky|ws)['"]/;
const expectsThrow = /\b(throws?|rejects|toThrow\w*)\b\s*[.(]/;

export interface KnownFiles {
  /** The files that are the verifier's by their name, place or content. */
  readonly verifier: ReadonlySet<string>;
  /** The files that the project's manifest and config give as the app's way in. */
  readonly entries: ReadonlySet<string>;
  /** The path to judge a name by. The folders that hold the project itself say nothing of a file in it. */
  nameOf(path: string): string;
}

/** Paths are relative to the repository. */
export function findHelpers(graph: ImportGraph, { verifier, entries, nameOf }: KnownFiles): Set<string> {
  const { tree } = graph;
  const textOf = (path: string): string => textIn(tree, path);
  const isUndecided = (path: string): boolean => !verifier.has(path);
  const loaded = new Set([...graph.reachedFrom(verifier)].filter(isUndecided));
  if (loaded.size === 0) return loaded;

  function isNamedAsHelper(path: string): boolean {
    const name = nameOf(path);
    return appFolder.test(name) ? testOnlyName.test(name) : helperName.test(name) || toolName.test(name);
  }

  /** A validator of the app looks the same, but its journeys expect it to throw. */
  function isAssertionHelper(path: string): boolean {
    if (!isSourceName(path) || !onlyAsserts(path, textOf(path))) return false;
    return ![...verifier].some((user) => graph.loadedBy(user).includes(path) && expectsThrow.test(textOf(user)));
  }

  function isPlainlyApp(path: string): boolean {
    if (entries.has(path)) return true;
    if (isNamedAsHelper(path)) return false;
    if (!loaded.has(path)) return isSourceName(path);
    if (isAssertionHelper(path)) return false;
    const name = nameOf(path);
    const isAtTop = !name.includes('/') || tree.files.has(posix.join(posix.dirname(path), 'package.json'));
    const isEntry = (isAtTop && entryName.test(posix.basename(path))) || startsServer.test(textOf(path));
    return appFolder.test(name) || frameworkFolder.test(name) || isEntry;
  }

  const plainApp = graph.reachedFrom([...tree.files].filter(isUndecided).filter(isPlainlyApp), isUndecided);

  /** A journey tests something. If it neither loads nor drives the app, its least helper-like imports are the app. */
  function subjectsOf(journey: string): string[] {
    const reached = [...graph.reachedFrom([journey])];
    if (reached.some((path) => plainApp.has(path) && !isNamedAsHelper(path))) return [];
    if (reached.some((path) => !isUndecided(path) && graph.importsMissingFile(path))) return [];
    const code = reached.map(textOf).join('\n');
    if (drivesFromOutside.test(code) && !startsServer.test(code)) return [];
    const imported = reached.filter((path) => isUndecided(path) && isSourceName(path) && !isAssertionHelper(path));
    const rankOf = (path: string): number => (isNamedAsHelper(path) ? 2 : Number(importsAssert.test(textOf(path))));
    const least = Math.min(...imported.map(rankOf));
    return imported.filter((path) => rankOf(path) === least);
  }

  const journeys = [...verifier].filter((path) => isSourceName(path) && declaresTests.test(textOf(path)));
  const app = graph.reachedFrom([...plainApp, ...journeys.flatMap(subjectsOf)], isUndecided);
  return new Set([...loaded].filter((path) => !app.has(path)));
}
