// Which suites a project is found to have, and how its scripts call their runners.
import { describe, expect, test } from 'vitest';
import { checkConfig } from '../../src/project/config.js';
import { scriptedIn } from '../../src/runners/playwright/script.js';
import { invocationsIn } from '../../src/runners/test-script.js';
import { type Files, scratchFolder, writeFiles } from '../support/index.js';
import { built } from './bench.js';

const { chooseSuites } = await built<typeof import('../../src/runners/choose.js')>('runners/choose.js');
const { commandOf, invocationOf } =
  await built<typeof import('../../src/runners/hosted/runner.js')>('runners/hosted/runner.js');

const versions = { vitest: '4.0.0', jest: '29.7.0', mocha: '10.0.0', '@playwright/test': '1.60.0' };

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

describe('a test script', () => {
  test.each([
    ['pnpm lint && vitest --run', 'vitest', '', '', '--run'],
    ['cross-env TZ=UTC nyc --all mocha "test/**/*.js" 2>&1 | tee log', 'mocha', 'TZ=UTC', '', '"test/**/*.js"'],
    [
      'node --experimental-vm-modules node_modules/jest/bin/jest.js -c a',
      'jest',
      '',
      '--experimental-vm-modules',
      '-c a',
    ],
    ['export A=1; dotenv -e .env.test -- jest', 'jest', 'A=1 dotenv -e .env.test --', '', ''],
    ['c8 tsx --test test/*.ts', 'node', '', '', '--import tsx --test test/*.ts'],
    ['CI=1 npm run inner -- --grep a', 'mocha', 'CI=1', '', '--exit --grep a'],
  ])('is read: %s', (script, runner, prefix, nodeFlags, args) => {
    const calls = invocationsIn(projectWith({ test: script, inner: 'mocha --exit' }));
    const joined = calls.map((call) => [
      call.runner,
      ...[call.prefix, call.nodeFlags, call.args].map((words) => words.join(' ')),
    ]);
    expect(joined).toEqual([[runner, prefix, nodeFlags, args]]);
  });

  test.each(['echo jest', 'cd api && jest', 'vitest bench', 'npm test'])('calls no runner: %s', (script) => {
    expect(invocationsIn(projectWith({ test: script }))).toEqual([]);
  });

  test.each([
    ['xvfb-run -a npx playwright test --project "a b" --reporter list -x', { args: ['--project', 'a b'] }],
    ['yarn playwright install && pnpm exec playwright test -j 2', { args: ['-j', '2'] }],
    ['A=$B npm run inner -- --grep x', { prefix: ['A=$B', 'dotenv', '--'], args: ['--grep', 'x'] }],
    ['pm2 start "yarn mock" --name mock && yarn inner', { companions: ['yarn mock'] }],
    ['playwright test --shard $PART', { args: [] }],
  ])('is read for Playwright: %s', (script, found) => {
    expect(scriptedIn(projectWith({ test: script, inner: 'dotenv -- playwright test' }))).toMatchObject(found);
  });

  test.each(['playwright test --grep $TAG', 'cd web && playwright test', 'playwright install'])(
    'tells nothing of Playwright: %s',
    (script) => expect(scriptedIn(projectWith({ test: script }))).toBeUndefined(),
  );

  test('adds to NODE_OPTIONS, which holds the probe', () => {
    const [call] = invocationsIn(projectWith({ test: 'NODE_OPTIONS="--import tsx" mocha' }));
    expect(call && commandOf(call, [])).toMatchObject({
      command: expect.stringContaining('NODE_OPTIONS="$NODE_OPTIONS ""--import tsx"'),
      preloads: true,
    });
  });
});

describe('the choice of suites', () => {
  test('prefers a script for journeys, and names what else there is', () => {
    const dir = projectWith({ test: 'vitest', 'test:watch': 'mocha -w', 'test:e2e': 'jest -c e2e.json' });
    expect(choose(dir).note).toBe(
      'Using Jest 29.7.0, as the "test:e2e" script runs it. Also found: vitest; choose with --runner.',
    );
    expect(choose(dir, { runner: 'vitest' }).note).toBe('Using Vitest 4.0.0, as the "test" script runs it.');
  });

  test('takes every call of the script', () => {
    const dir = projectWith({ test: 'mocha test/api && jest && DB=pg mocha test/db' });
    const argsOf = (config = {}) =>
      choose(dir, config).suites.map((suite) => [
        suite.runner,
        ...invocationOf(suite.runner as 'mocha', dir, suite).args,
      ]);
    expect(argsOf()).toEqual([['mocha', 'test/api'], ['jest'], ['mocha', 'test/db']]);
    expect(argsOf({ runner: 'jest' })).toEqual([['jest']]);
    expect(argsOf({ args: ['my tests'] })).toEqual([['mocha', "'my tests'"]]);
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
