// What of a test script runs, and where it ends, as decided from its text.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seesSources, splitBuild } from '../../src/twin/split-build.js';
import { type Files, scratchFolder, writeFiles } from '../support/index.js';
import { built } from './bench.js';

const { namedScript } = await built<typeof import('../../src/runners/script/choose-script.js')>(
  'runners/script/choose-script.js',
);
const { applyEdits } = await built<typeof import('../../src/runners/script/edits.js')>('runners/script/edits.js');
const { planScript } = await built<typeof import('../../src/runners/script/script-plan.js')>(
  'runners/script/script-plan.js',
);

const { runnerCalledBy } = await built<typeof import('../../src/runners/script/runner-call.cjs')>(
  'runners/script/runner-call.cjs',
);

const dir = scratchFolder('plan');
const member = (name: string) => JSON.stringify({ name, scripts: { test: 'jest' } });
const others = {
  'test:a': 'jest a',
  'test:b': 'jest b',
  lint: 'node lint.js',
  deploy: 'ship',
  start: 'node server.js',
};

function planOf(script: string, files: Files = {}) {
  writeFiles(dir, {
    'package.json': JSON.stringify({ workspaces: ['apps/*'], scripts: { ...others, test: script } }),
    'apps/web/package.json': member('@shop/web'),
    'apps/api/package.json': member('@shop/api'),
    ...files,
  });
  const plan = planScript(namedScript(dir, 'test'), { runners: ['jest'] });
  const undo = applyEdits(plan.edits, dir);
  const { scripts } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  undo();
  return { ...plan, scripts };
}

test.each([
  ['cross-env TZ=UTC nyc --reporter lcov jest 2>&1 | tee log', 1, 'none'],
  ['dotenv -e .env.test -- node --experimental-vm-modules node_modules/jest/bin/jest.js', 1, 'none'],
  ['echo jest && jest --clearCache && rm -rf coverage/jest && jest', 1, 'build'],
  ['jest || ship', 1, 'none'],
  ['case $DB in pg) jest a; jest b ;; *) jest ;; esac', 2, 'none'],
  ['for f in */; do jest $f; done', Number.POSITIVE_INFINITY, 'none'],
  ['run-s lint test:* deploy', 2, 'none'],
  ['concurrently -k -s first "npm:test:a" "npm start"', 1, 'other'],
  ['start-server-and-test start 3000 test:a', 1, 'other'],
  ['firebase emulators:exec "jest a"', 1, 'other'],
  ['doppler run -- jest a && doppler run -- jest b', 2, 'other'],
  ['DB=$(mktemp) jest', 1, 'other'],
  ['npx prisma migrate deploy && jest', 1, 'other'],
  ['npm test -w apps/web', 1, 'none'],
  ['pnpm --filter web test', 1, 'none'],
  ['pnpm -r run test', 2, 'none'],
  ['pnpm -C apps/web exec jest', 1, 'none'],
  ['yarn workspace @shop/api test', 1, 'none'],
  ['yarn workspaces foreach -A run test', 2, 'none'],
  ['turbo run test', 2, 'build'],
  ['turbo test --filter=@shop/web', 1, 'build'],
  ['echo DB=test > .env && jest > log', 1, 'build'],
  [': > ../test.db; jest', 1, 'other'],
  ['export DB=$(node make-db.js); jest', 1, 'other'],
  ['nx run-many -t test', 2, 'build'],
  ['nx run web:test', 1, 'build'],
])('%s makes at most %d calls, after a start-up of the kind %s', (script, mostCalls, startUp) => {
  expect(planOf(script)).toMatchObject({ mostCalls, startUp });
});

test.each([
  ['jest --coverage | coveralls; codecov -F jest', 'jest --coverage | exit 0; exit 0'],
  ['npx eslint . && tsc --noEmit && npm ci && jest', ': && : && : && jest'],
  ['kill-port 3000; docker compose up -d && wait-on tcp:5432 && jest', ':; : && : && jest'],
  ['npx testcafe && jest', ': && jest'],
  ['vitest run && jest && mocha', 'vitest run && jest && exit 0'],
  ['if x; then jest; ship; else jest; fi', 'if x; then jest; exit 0; else jest; fi'],
  ['for d in a b; do cd $d; jest; cd ..; done; ship', 'for d in a b; do cd $d; jest; cd ..; done; exit 0'],
  ['echo "é😀" && jest && ship "😀"', 'echo "é😀" && jest && exit 0'],
])('%s runs as %s', (script, edited) => expect(planOf(script).scripts.test).toBe(edited));

test('a task that is named after the tests does not run, and neither does a lint before them', () => {
  expect(planOf('run-s lint test:a deploy').scripts).toMatchObject({ lint: ':', 'test:a': 'jest a', deploy: 'exit 0' });
});

test('what Turborepo runs before the tests is part of the start-up', () => {
  const web = JSON.stringify({ scripts: { test: 'jest', seed: 'node seed.js', lint: 'node lint.js' } });
  const turbo = '{ "tasks": { "test": { "dependsOn": ["^seed"] }, "seed": { "dependsOn": ["lint"] } } } // A comment';
  const { startUp, edits } = planOf('turbo test', { 'turbo.json': turbo, 'apps/web/package.json': web });
  expect([startUp, edits]).toMatchObject(['other', [{ script: 'lint', text: ':' }]]);
});

test.each([
  ['/app/node_modules/.bin/playwright', 'playwright'],
  ['/app/node_modules/.pnpm/@playwright+test@1.60.0/node_modules/@playwright/test/cli.js', 'playwright'],
  ['/cache/playwright-npm-1.60.0.zip/node_modules/playwright/cli.js', 'playwright'],
  ['/app/node_modules/vitest/vitest.mjs', 'vitest'],
  ['/app/node_modules/jest-cli/bin/jest.js', 'jest'],
  ['/app/node_modules/mocha/bin/_mocha', 'mocha'],
  ['/app/scripts/jest.js', undefined],
])('the program %s is the runner %s', (program, runner) => expect(runnerCalledBy(program, ['test'])).toBe(runner));

test('a command that may be a second call or an upload is refused', () => {
  expect(() => planOf('jest && publish-report jest')).toThrow(/cannot tell whether `publish-report jest`/);
});

test('a command after the tests that no edit can reach is refused, where holding the script may not stop it', () => {
  expect(planOf('sh -c "jest; ship"').mostCalls).toBe(1);
  expect(() => planOf('sh -c "jest || jest; ship"')).toThrow(/cannot keep `ship`/);
});

test.each([
  ['start 3000 test:a', [3000]],
  ['start http-get://127.0.0.1:5173/health test:a', [5173]],
  ['start "3000|4000" web :8080 test:a', [3000, 4000, 8080]],
])('start-server-and-test %s serves the ports %j', (args, ports) => {
  expect(planOf(`start-server-and-test ${args}`).steps[0].ports).toEqual(ports);
});

test('scripts that multiply without end are refused', () => {
  const script = `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(9)}jest${'; done'.repeat(9)}`;
  expect(() => planOf(script)).toThrow(/more than 20000 commands/);
});

test('whatever its branches, a script makes no more calls than planned, and ships nothing after the last that is written', () => {
  const { command } = fc.letrec<{ command: string }>((tie) => ({
    command: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('jest', 'true', 'false'),
      fc.tuple(tie('command'), fc.constantFrom(' && ', ' || ', '; '), tie('command')).map((parts) => parts.join('')),
      fc.array(tie('command'), { minLength: 3, maxLength: 3 }).map(([a, b, c]) => `if ${a}; then ${b}; else ${c}; fi`),
      tie('command').map((body) => `for i in 1 2; do ${body}; done`),
      tie('command').map((body) => `( ${body} )`),
    ),
  }));
  const withCalls = command.filter((text) => text.includes('jest'));
  for (const script of fc.sample(withCalls, { seed: 1, numRuns: 150 })) {
    const { scripts, mostCalls } = planOf(`${script}; ship`);
    const run = (text: string) =>
      `${execFileSync('sh', ['-c', `jest() { echo call; }; ship() { echo ship; }; (${text} ); :`])}`;
    const calls = run(script);
    expect(run(scripts.test), script).toBe(calls);
    expect(calls.split('\n').length - 1, script).toBeLessThanOrEqual(mostCalls);
  }
});

describe("a server's command", () => {
  const cwd = scratchFolder('split');
  const scripts = {
    build: 'vite build',
    prestart: 'tsc',
    start: 'node build',
    preseeded: 'node seed.js',
    seeded: 'node .',
  };
  writeFiles(cwd, { 'package.json': JSON.stringify({ scripts }) });

  test.each([
    ['npm run build && npm start', ['npm run build', 'tsc'], 'node build'],
    [
      'MODE="a && b" vite build --base "/x y" && vite preview',
      ['MODE="a && b" vite build --base "/x y"'],
      'vite preview',
    ],
    ['cd web && npm run build && serve', [], 'cd web && npm run build && serve'],
    ['tsc && node a.js & node b.js', [], 'tsc && node a.js & node b.js'],
    ['tsc || true && node .', [], 'tsc || true && node .'],
    ['npm run seeded', [], 'npm run seeded'],
  ])('%s is split into %j and %s', (command, builds, start) => {
    const split = splitBuild({ command, cwd, env: {} });
    expect([split.builds.map((build) => build.command), split.start.command]).toEqual([builds, start]);
  });

  test.each([
    ['cd web && npm run build && serve', true],
    ['vite --port 3000', true],
    ['vite preview', false],
    ['node build # not the dev server', false],
  ])('%s sees the sources: %s', (command, sees) => expect(seesSources({ command, cwd, env: {} })).toBe(sees));
});
