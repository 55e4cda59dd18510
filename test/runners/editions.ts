// The runners under test, each in every version that is claimed, and how a test file is written for each.
import { join } from 'node:path';
import { ensurePackages } from '../../bench/setup/packages.mjs';
import { findOnPath } from '../../bench/setup/system.mjs';
import type { RunnerName } from '../../src/project/config-schema.js';
import { type Files, linkPackages, makeProject, repository } from '../support/index.js';

export interface Edition {
  readonly title: string;
  readonly runner: RunnerName;
  /** A folder of test/support whose packages replace this repository's. */
  readonly packages?:
    | 'oldest-runners'
    | 'newest-runners'
    | 'node-22-runners'
    | 'oldest-playwright'
    | 'other-runners'
    | 'webdriverio';
  readonly script: string;
  /** One line that declares `describe`, `it`, `before`, `after` and `require`. */
  readonly preamble: string;
  /** The first line of a snapshot file. */
  readonly snapshots?: string;
  readonly files?: Files;
}

// The scripts ask for what a trial must not do: coverage, new snapshots, an end at the first failure, parallel files.
const vitest = {
  runner: 'vitest',
  snapshots: 'Vitest Snapshot v1',
  script: 'vitest run --coverage --update --bail=1 --testTimeout=60000',
  preamble:
    "import { describe, it, beforeAll as before, afterAll as after, expect, vi } from 'vitest'; import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
} as const;
const jest = {
  runner: 'jest',
  script: 'jest --coverage -u --bail --maxWorkers 2 --testTimeout=60000',
  preamble: 'const before = beforeAll, after = afterAll;',
} as const;
const mocha = {
  runner: 'mocha',
  script: 'mocha --check-leaks --parallel --bail --timeout 60000 "test/*.test.js"',
  preamble: '',
} as const;
const playwright = {
  runner: 'playwright',
  script: 'playwright test',
  preamble: "const it = require('@playwright/test').test, { describe, beforeAll: before, afterAll: after } = it;",
  files: { 'playwright.config.js': "module.exports = { testDir: 'test' };" },
} as const;

/** Runs the one test of the shop whose number is in the name of the journey's file. */
const oneTest = `let left = Number(/\\d+/.exec(process.argv.at(-1))), hooks = {}, chosen;
const it = (title, body) => { if (--left === 0) chosen = { body, hooks }; };
const describe = (title, declare) => { hooks = {}; declare(); };
Object.assign(globalThis, { it, describe, before: (f) => { hooks.before = f; }, after: (f) => { hooks.after = f; } });
it.skip = () => {};
require('./test/shop.test.js');
Promise.resolve().then(chosen.hooks.before).then(chosen.body).then(chosen.hooks.after);
`;
const titles = ['prices', 'names the currency', 'is red', 'taxes', 'taxes', 'rings', 'prints'];

function byCommand(
  runner: 'command' | 'maestro',
  config: object,
  fileOf: (name: string) => string,
): Omit<Edition, 'title'> {
  const journeys = titles.map((title, index) => [
    fileOf(`${index + 1}-${title}`),
    `name: ${title}\n---\n- launchApp\n`,
  ]);
  const files = { 'one.js': oneTest, 'waylay.config.json': JSON.stringify({ runner, ...config }) };
  return { runner, script: '', preamble: '', files: { ...files, ...Object.fromEntries(journeys) } };
}

/** AVA has no groups, and refuses equal titles. */
const avaPreamble = `const test = require('ava'), used = new Set(); let hooks = {};
const it = (title, body, own = hooks) => test.serial(title + (used.has(title) ? ' #2' : (used.add(title), '')), async (t) => {
  await own.before?.(); await body(t); await own.after?.(); t.pass(); });
const describe = (_, declare) => { hooks = {}; declare(); }, before = (f) => { hooks.before = f; }, after = (f) => { hooks.after = f; };
it.skip = test.serial.skip;`.replaceAll('\n', ' ');

/** One step, which runs a test of the shop by its number. */
const cucumberSteps = `const tests = []; let hooks = {};
const it = (title, body) => tests.push({ body, hooks }), describe = (title, declare) => { hooks = {}; declare(); };
Object.assign(globalThis, { it, describe, before: (f) => { hooks.before = f; }, after: (f) => { hooks.after = f; } });
it.skip = () => {};
require('../test/shop.test.js');
require('@cucumber/cucumber').Given('test {int} passes', async (index) => {
  const { body, hooks } = tests[index];
  await hooks.before?.(); await body(); await hooks.after?.();
});
`;
const features = titles.map((title, index) => [
  `features/${index + 1}-${title}.feature`,
  `Feature: shop\n  Scenario: ${title}\n    Given test ${index} passes\n`,
]);

/** Debian's driver works only with Debian's browser. */
export function webdriverioConfig(more = {}): string {
  const capability = {
    browserName: 'chrome',
    'goog:chromeOptions': {
      binary: findOnPath('chromium'),
      args: ['headless', 'no-sandbox', 'disable-gpu', 'disable-component-update'],
    },
    'wdio:chromedriverOptions': { binary: findOnPath('chromedriver'), allowedIps: ['127.0.0.1'] },
  };
  const config = {
    specs: ['test/*.test.js'],
    capabilities: [capability],
    framework: 'mocha',
    logLevel: 'error',
    autoXvfb: false,
  };
  return `exports.config = ${JSON.stringify({ ...config, ...more })};`;
}

const hasNode22 = Number.parseInt(process.versions.node, 10) >= 22;

export const editions = {
  vitest: { title: 'Vitest', packages: hasNode22 ? 'node-22-runners' : undefined, ...vitest },
  oldestVitest: { title: 'the oldest Vitest', packages: 'oldest-runners', ...vitest },
  jest: {
    title: 'Jest',
    packages: 'newest-runners',
    snapshots: 'Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing',
    ...jest,
  },
  oldestJest: {
    title: 'the oldest Jest',
    packages: 'oldest-runners',
    snapshots: 'Jest Snapshot v1, https://goo.gl/fbAQLP',
    ...jest,
  },
  mocha: { title: 'Mocha', packages: 'newest-runners', ...mocha },
  oldestMocha: { title: 'the oldest Mocha', packages: 'oldest-runners', ...mocha },
  node: {
    title: 'node:test',
    runner: 'node',
    script: 'node --test',
    preamble: "const { describe, it, before, after } = require('node:test');",
  },
  playwright: { title: 'Playwright', ...playwright },
  oldestPlaywright: { title: 'the oldest Playwright', packages: 'oldest-playwright', ...playwright },
  ava: {
    title: 'AVA',
    runner: 'ava',
    packages: 'other-runners',
    script: 'ava --fail-fast --update-snapshots --timeout=60s',
    preamble: avaPreamble,
  },
  cucumber: {
    title: 'Cucumber',
    runner: 'cucumber',
    packages: 'other-runners',
    script: 'cucumber-js --parallel 2 --fail-fast --order random',
    preamble: '',
    files: { 'features/steps.js': cucumberSteps, ...Object.fromEntries(features) },
  },
  webdriverio: {
    title: 'WebdriverIO',
    runner: 'webdriverio',
    packages: 'webdriverio',
    script: 'wdio run wdio.conf.js --bail 1 --mochaOpts.bail --mochaOpts.timeout 60000',
    preamble: '',
    files: { 'wdio.conf.js': webdriverioConfig({ specFileRetries: 1 }) },
  },
  command: {
    title: 'a command',
    ...byCommand('command', { command: 'node one.js {journey}', journeys: 'journeys/*' }, (name) => `journeys/${name}`),
  },
  maestro: {
    title: 'a stand-in for Maestro',
    ...byCommand('maestro', { command: 'node one.js' }, (name) => `.maestro/${name}.yaml`),
  },
} as const satisfies Record<string, Edition>;

/** A CommonJS project whose pull request adds `changed`. Each `.test.js` file starts with the edition's preamble. */
export function projectFor(edition: Edition, files: Files, changed: Files = { 'CHANGES.md': 'A change.\n' }): string {
  const written = Object.entries(files).map(([path, text]) => [
    path,
    path.endsWith('.test.js') ? `${edition.preamble}${text}` : text,
  ]);
  const manifest = JSON.stringify({ private: true, scripts: { test: edition.script } });
  const project = makeProject(changed, { 'package.json': manifest, ...edition.files, ...Object.fromEntries(written) });
  if (edition.packages) usePackages(edition.packages, project);
  return project;
}

export function usePackages(name: NonNullable<Edition['packages']>, project: string): void {
  const folder = join(repository, 'test/support', name);
  ensurePackages(folder);
  linkPackages(folder, project);
}
