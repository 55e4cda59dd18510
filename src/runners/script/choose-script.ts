// Chooses among a project's scripts, by one rule for every runner.
import { WaylayError } from '../../base/errors.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import { readManifest } from '../../project/package-json.js';
import { outlineOf } from './outline.js';
import { runnersIn, type Step } from './step.js';

export interface TestScript {
  readonly name: string;
  readonly outline: readonly Step[];
}

const notForTrials = /watch|debug|dev|update|bench|open|headed|prod|staging|live|deploy|release|:ui$|^(?:pre|post)/;
/** Scripts for journeys come first, then `test`, then the rest. */
const ranks = [
  /^(?:test[:-])?e2e$/,
  /^test[:-](?:integration|acceptance|api)$/,
  /^test$/,
  /^tests?\b|^e2e\b/,
  /\b(?:tests?|e2e|specs?|integration|acceptance|playwright|wdio|cypress|cy|vitest|jest|mocha|ava|cucumber)\b/,
];

/** The likeliest to run the project's journeys comes first. */
export function testScriptsIn(dir: string): TestScript[] {
  const { scripts = {} } = readManifest(dir);
  const names = Object.keys(scripts).filter(
    (name) => !notForTrials.test(name) && !isTestInMoreBrowsers(scripts[name], scripts.test),
  );
  const ranked = new Set(ranks.flatMap((rank) => names.filter((name) => rank.test(name))));
  return [...ranked].map((name) => ({ name, outline: outlineOf(dir, name) }));
}

/** `test` is the same script, kept to some of Playwright's projects. The browsers of the others may not be installed. */
function isTestInMoreBrowsers(script = '', test = ''): boolean {
  return (
    script.includes('playwright') &&
    script !== test &&
    script === test.replace(/ --project[ =](?:"[^"]*"|'[^']*'|\S+)/g, '')
  );
}

/** The one that the config names, or else the likeliest of those that call the runner. */
export function scriptFor(dir: string, suite: Pick<SuiteConfig, 'runner' | 'script'>): TestScript | undefined {
  const calls = ({ outline }: TestScript): boolean => runnersIn(outline).some((runner) => runner === suite.runner);
  if (suite.script === false || suite.runner === 'command' || suite.runner === 'maestro') return undefined;
  if (suite.script === undefined) return testScriptsIn(dir).find(calls);
  const named = namedScript(dir, suite.script);
  if (calls(named)) return named;
  throw new WaylayError(
    `waylay finds no call of the ${suite.runner} runner in the "${named.name}" script.`,
    `Correct "script" in waylay.config, or use --command "npm run ${named.name}".`,
  );
}

export function namedScript(dir: string, name: string): TestScript {
  if (readManifest(dir).scripts?.[name] !== undefined) return { name, outline: outlineOf(dir, name) };
  throw new WaylayError(`package.json has no "${name}" script.`, 'Correct "script" in waylay.config.');
}
