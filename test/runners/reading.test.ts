// What the runners read for themselves: Maestro's flows, JUnit reports, and the arguments of `node --test`.
import { execFileSync } from 'node:child_process';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { SuiteConfig } from '../../src/project/config-schema.js';
import { firstFailureIn } from '../../src/runners/command/junit.js';
import { findTestFiles, readArguments } from '../../src/runners/node/files.js';
import { quote } from '../../src/runners/shell.js';
import { type Files, scratchFolder, writeFiles } from '../support/index.js';
import { built } from './bench.js';

const { argsWithConfig, findFlows } =
  await built<typeof import('../../src/runners/maestro/workspace.js')>('runners/maestro/workspace.js');

function folderWith(files: Files): string {
  const dir = scratchFolder('reading');
  writeFiles(dir, files);
  return dir;
}

describe("Maestro's flows", () => {
  const flows = {
    '.maestro/buy.yaml':
      '\uFEFFappId: a\r\nname: Buy\r\ntags: [smoke]\r\n---\r\n- runFlow:\r\n    file: parts/login.yaml\r\n',
    '.maestro/sell.yml': 'appId: a\ntags: slow\n---\n- launchApp\n',
    '.maestro/parts/login.yaml': 'appId: a\n---\n- runFlow: again.yaml\n',
    '.maestro/parts/again.yaml': 'appId: a\n---\n- runFlow: login.yaml\n',
  };
  const namesIn = (files: Files, suite: Partial<SuiteConfig> = {}) =>
    findFlows(folderWith({ ...flows, ...files }), {
      runner: 'maestro',
      args: [],
      infrastructureStatuses: [],
      ...suite,
    }).map(({ name }) => name);

  test('are those at the top of the workspace', () => expect(namesIn({})).toEqual(['Buy', 'sell']));

  test('leave out sub-flows that a glob takes in, even in a ring', () => {
    expect(namesIn({}, { journeys: ['.maestro/**'] })).toEqual(['Buy', 'sell']);
  });

  test("follow the workspace's order and tags, and the arguments' tags", () => {
    expect(namesIn({ '.maestro/config.yaml': 'executionOrder: { flowsOrder: [sell] }' })).toEqual(['sell', 'Buy']);
    expect(namesIn({ '.maestro/config.yaml': 'excludeTags: [slow]' })).toEqual(['Buy']);
    expect(namesIn({}, { args: ['--include-tags=slow,other'] })).toEqual(['sell']);
  });

  test("are run with the workspace's config, or with the one that the arguments name", () => {
    const files = { '.maestro/config.yml': 'excludeTags: [slow]', 'ci.yaml': 'excludeTags: [smoke]' };
    const dir = folderWith({ ...flows, ...files });
    expect(argsWithConfig(dir, ['-e', 'A=1'])).toEqual(['--config', '.maestro/config.yml', '-e', 'A=1']);
    expect(argsWithConfig(dir, ['--config=ci.yaml'])).toEqual(['--config=ci.yaml']);
    expect(argsWithConfig(folderWith(flows), [])).toEqual([]);
    expect(namesIn(files, { args: ['--config=ci.yaml'] })).toEqual(['sell']);
  });
});

test.each([
  [
    '<testsuites><testsuite><testcase name="a"/><testsuite><testcase name="b &amp; c"><error message="1 &lt; 2"><![CDATA[at <b>]]></error></testcase></testsuite></testsuite></testsuites>',
    { name: 'b & c', message: '1 < 2\nat <b>' },
  ],
  ['<testsuite><testcase name="a"><skipped/></testcase></testsuite>', undefined],
  ['<testsuite><testcase', undefined],
])('a JUnit report gives its first failure: %s', (xml, failure) => {
  expect(firstFailureIn(join(folderWith({ 'report.xml': xml }), 'report.xml'))).toEqual(failure);
});

describe('node --test', () => {
  test('finds the files that Node itself runs', () => {
    const paths = [
      'a.test.js',
      'b-test.cjs',
      'test-c.mjs',
      'lib/test.js',
      'lib/d_test.js',
      'test/e/f.js',
      'lib/tests.js',
      'node_modules/g.test.js',
    ];
    const dir = folderWith(Object.fromEntries(paths.map((path) => [path, `console.log('ran ${path}')`])));
    const ran = [...String(execFileSync(process.execPath, ['--test'], { cwd: dir })).matchAll(/ran (\S+)/g)];
    expect(ran).toHaveLength(6);
    expect(findTestFiles(dir, readArguments([])).map((path) => relative(dir, path))).toEqual(
      ran.map(([, path]) => path).sort(),
    );
  });

  test('gives each file the flags that bear on it', () => {
    const args = '--import tsx --test --test-reporter spec --test-update-snapshots --test-timeout=9 api'.split(' ');
    expect(readArguments(args)).toMatchObject({ flags: ['--import', 'tsx', '--test-timeout=9'], paths: ['api'] });
  });
});

test('a quoted word reaches the command as it is', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...'a \'"\\$`*;&|~#\n(é') }), { seed: 1, numRuns: 300 });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(quote).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});
