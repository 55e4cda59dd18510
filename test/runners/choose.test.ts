// Which suites a project is found to have, and which script runs each.
import { describe, expect, test } from 'vitest';
import { checkConfig } from '../../src/project/config.js';
import { type Files, scratchFolder, writeFiles } from '../support/index.js';
import { built } from './bench.js';

const { chooseSuites } = await built<typeof import('../../src/runners/choose.js')>('runners/choose.js');

const versions = {
  vitest: '4.0.0',
  jest: '29.7.0',
  mocha: '10.0.0',
  '@playwright/test': '1.60.0',
  cypress: '15.0.0',
  '@wdio/cli': '9.0.0',
};

function projectWith(scripts: Record<string, string>, files: Files = {}): string {
  const dir = scratchFolder('choose');
  const installed = Object.entries(versions).map(([name, version]) => [
    `node_modules/${name}/package.json`,
    JSON.stringify({ version }),
  ]);
  writeFiles(dir, { 'package.json': JSON.stringify({ scripts }), ...Object.fromEntries(installed), ...files });
  return dir;
}

const choose = (dir: string, config = {}) => chooseSuites(dir, checkConfig(config, 'the config'));

describe('the choice of suites', () => {
  test('prefers a script for journeys, and names what else there is', () => {
    const dir = projectWith({ test: 'vitest', 'test:watch': 'mocha -w', 'test:e2e': 'jest -c e2e.json' });
    expect(choose(dir).note).toBe(
      'Using Jest 29.7.0, as the "test:e2e" script runs it. Also found: vitest; choose with --runner.',
    );
    expect(choose(dir, { runner: 'vitest' }).note).toBe('Using Vitest 4.0.0, as the "test" script runs it.');
  });

  test.each([
    ['playwright test --project Chromium', 'test'],
    ['playwright test --project="Mobile Chrome" --project=api', 'test'],
    ['playwright test', 'test-e2e'],
    ['playwright test --grep smoke', 'test-e2e'],
  ])('beside a script for all browsers, `%s` leads to "%s"', (test, chosen) => {
    expect(choose(projectWith({ test, 'test-e2e': 'playwright test' })).note).toContain(`as the "${chosen}" script`);
  });

  test('takes every runner of the script', () => {
    const dir = projectWith({ test: 'mocha test/api && jest && DB=pg mocha test/db' });
    const runnersOf = (config = {}) => choose(dir, config).suites.map(({ runner }) => runner);
    expect(runnersOf()).toEqual(['mocha', 'jest']);
    expect(runnersOf({ runner: 'jest' })).toEqual(['jest']);
    expect(runnersOf({ args: ['my tests'] })).toEqual(['mocha']);
  });

  test.each([
    ['playwright test', 'Playwright 1.60.0'],
    ['jest', 'Jest 29.7.0'],
  ])('chooses among the scripts for `%s` by the one rule, or as the config says', (call, title) => {
    const dir = projectWith({ test: call, 'test:prod': call, 'test:integration': `cd . && ${call}`, e2e: 'echo jest' });
    expect(choose(dir).note).toBe(`Using ${title}, as the "test:integration" script runs it.`);
    expect(choose(dir, { script: 'test' }).note).toBe(`Using ${title}, as the "test" script runs it.`);
    expect(() => choose(dir, { script: 'tset' })).toThrow('package.json has no "tset" script.');
  });

  test.each([
    [{ 'cy:run': 'start-test 3000 "cypress run"' }, {}, 'Cypress 15.0.0, as the "cy:run" script runs it'],
    [{ 'cy:open': 'cypress open' }, { 'cypress.config.ts': 'export default { e2e: {} }' }, 'Cypress 15.0.0'],
    [{ wdio: 'wdio run ./wdio.conf.ts' }, {}, 'WebdriverIO 9.0.0, as the "wdio" script runs it'],
  ])('puts the journeys of %j before the unit tests', (scripts, files, title) => {
    const { note } = choose(projectWith({ test: 'jest', ...scripts }, files));
    expect(note).toBe(`Using ${title}. Also found: jest; choose with --runner.`);
  });

  test("does not take Cypress's component tests for journeys", () => {
    const dir = projectWith(
      { test: 'cypress run --component && jest' },
      { 'cypress.config.js': 'exports.component = {}' },
    );
    expect(choose(dir).suites).toMatchObject([{ runner: 'jest' }]);
  });

  test('names a suite that it cannot drive', () => {
    const files = { '.testcaferc.json': '{}' };
    expect(choose(projectWith({ test: 'jest' }, files)).note).toMatch(
      /^Using Jest.* no runner for TestCafe.*"npx testcafe"/,
    );
    expect(() => choose(projectWith({}, files))).toThrow('waylay has no runner for TestCafe');
  });

  test('does not run tests without the variables of a script that it cannot follow', () => {
    const dir = projectWith({ test: 'DB=test node run.js' }, { '.mocharc.yml': '' });
    expect(() => choose(dir)).toThrow(/"test" script sets variables/);
    expect(choose(dir, { runner: 'mocha' }).note).toBe('Using Mocha 10.0.0.');
  });

  test.each([
    ['node', { 'test/a.js': "require('node:test')" }],
    ['mocha', { '.mocharc.yml': '' }],
    ['vitest', { 'vitest.config.ts': '' }],
  ])('finds %s with no script', (runner, files) => {
    expect(choose(projectWith({}, files)).suites).toMatchObject([{ runner }]);
  });

  test.each([
    [{}, {}, /No suite of journeys/],
    [{ runner: 'jest' }, { 'node_modules/jest/package.json': '{ "version": "24.9.0" }' }, /24\.9\.0 is not supported/],
    [{ runner: 'command' }, {}, /has no command/],
    [{ command: 'sh {journey}' }, {}, /"journeys" is not set/],
    [{ command: 'sh all', journeys: '*.sh' }, {}, /has no \{journey\}/],
    [{ command: 'sh {journey}', journeys: '*.sh' }, {}, /No file matches \*\.sh/],
    [{ runner: 'maestro' }, {}, /No Maestro flow/],
    [{}, { '.maestro/a.yaml': 'appId: [\n---\n- launchApp' }, /\.maestro\/a\.yaml is not valid YAML/],
  ])('refuses %j', (config, files, message) => {
    expect(() => choose(projectWith({}, files), config)).toThrow(message);
  });
});
