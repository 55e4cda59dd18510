// Tells the suite's and the tools' files from the app's, by their names and their imports.
import type { SkippedFile } from './change.js';

export type Role = Omit<SkippedFile, 'path'>;

const oneOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const tools = oneOf(`
  astro ava babel commitlint cypress drizzle esbuild eslint jest karma knip lint-staged metro next nitro nuxt nyc
  playwright postcss prettier protractor react-router remix rolldown rollup rsbuild rspack stryker stylelint svelte
  tailwind tsdown tsup uno vite vitest vue waylay wdio webpack`);
const toolFile = new RegExp(
  `^(${tools}([.-][\\w-]+)*[.-](conf|config|workspace|setup)([.-][\\w-]+)*|webpack\\.\\w+|${oneOf('gulpfile gruntfile knexfile dangerfile plopfile')}|\\..*)\\.\\w+$`,
  'i',
);
/** Named like a tool's config, but loaded by the running app. */
const runtimeConfig = new RegExp(`^${oneOf('app auth db database payload server site i18n routes?')}\\.config\\.`);

const testFile = /\.(test|spec|e2e|e2e-spec|cy|test-d)\.\w+$/i;
const suiteSupportFile =
  /^(setup-?tests?|tests?-?(setup|utils?|helpers?)|global[.-]?(setup|teardown))\.\w+$|\.(po|mock)\.\w+$/i;
const suiteFolders = oneOf(`
  tests? testing specs? e2e cypress playwright mocks page-?objects
  (?:e2e|api|ui|unit|integration|acceptance|smoke)[-_]?tests? tests?[-_](?:e2e|utils?|helpers?|support|data)`);
const topSuiteFolder = new RegExp(`^(src/)?${suiteFolders}/`, 'i');
const nestedSuiteFolder = /(^|\/)(__(tests?|mocks|fixtures|snapshots)__|e2e|page-?objects|test-utils)\//i;
const routeFolder = /(^|\/)(routes|pages|app|api)\//;
/** The parts of a Nest or Angular feature, which may well be about tests: a school's, or a laboratory's. */
const featureFile = /\.(controller|service|module|component|entity|dto|resolver|routes?|model)\.\w+$/;

const testPackages = oneOf(`
  @playwright/test playwright/test playwright-bdd @playwright/experimental-ct-[\\w-]+ vitest @jest/globals mocha node:test
  bun:test ava tap tape uvu chai sinon nock supertest msw @mswjs/data cypress @cucumber/cucumber @wdio/globals
  @testing-library/[\\w-]+ @vue/test-utils @nestjs/testing @angular/core/testing @storybook/[\\w-]+`);
const testImport = new RegExp(
  `^(?:import\\s+|(?:import|export|\\})[^'"\`\\n]*\\bfrom\\s*|(?:const|let|var|\\})[^'"\`\\n]*\\brequire\\()['"](${testPackages})(?:/[^'"]*)?['"]`,
  'm',
);
const declaresTests = /^(describe|it|test)(\.\w+)*\(\s*['"`]/m;
const drivesPage = /\b(page\.getBy(Role|Label|Text|TestId|Placeholder)|this\.page\.locator|cy\.(get|visit))\(/;
const browserLibrary = /['"](playwright|puppeteer)(-core)?['"]/;

/** Imports and the first test come early in a file. */
const maxCharacters = 100_000;

/** `path` is relative to the package that holds the file. */
export function roleByName(path: string): Role | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (/\.d\.([\w-]+\.)?[cm]?ts$/i.test(name)) return { kind: 'not-source', reason: 'type declarations' };
  if (toolFile.test(name) || (path === name && /\.config\.\w+$/.test(name) && !runtimeConfig.test(name))) {
    return { kind: 'tooling', reason: "a tool's config" };
  }
  if (/^\.(?!well-known\/|server\/|client\/)/.test(path)) return { kind: 'tooling', reason: "in a tool's folder" };
  if (/\.(stories|story|bench)\.\w+$/i.test(name)) return { kind: 'tooling', reason: 'a story or a benchmark' };
  if (testFile.test(name) && !routeFolder.test(path)) return { kind: 'journey', reason: 'a test' };
  const inSuiteFolder =
    (topSuiteFolder.test(path) && !(path.startsWith('src/') && featureFile.test(name))) ||
    (nestedSuiteFolder.test(path) && (path.includes('__') || !routeFolder.test(path)));
  if (inSuiteFolder || suiteSupportFile.test(name)) return { kind: 'journey', reason: 'part of a test suite' };
  return undefined;
}

export function roleByContent(path: string, source: string): Role | undefined {
  // Code that is only quoted, in a comment or a template, says nothing of the file that quotes it.
  const code = source
    .slice(0, maxCharacters)
    .replace(/'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\/|`(?:\\.|[^`\\])*`/g, (text) =>
      /^['"]/.test(text) ? text : text.startsWith('`') ? '``' : '',
    )
    .trimStart();
  const imported = code.match(testImport)?.[1];
  if (imported) return { kind: 'journey', reason: `part of a test suite: it imports ${imported}` };
  // Among routes, `ab.test.tsx` may be the page at /ab/test. A page exports something.
  const namedTest = testFile.test(path) && !/^export\b|\bmodule\.exports\b/m.test(code);
  if (namedTest || declaresTests.test(code)) return { kind: 'journey', reason: 'a test' };
  if (drivesPage.test(code) && !browserLibrary.test(code)) return { kind: 'journey', reason: 'a page object' };
  return undefined;
}
