// The files in .waylay/out/, and `show`, which reads them back.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { schema } from 'mutation-testing-report-schema';
import { describe, expect, test } from 'vitest';
import { scoreOf } from '../../src/model/tally.js';
import { waylayPath } from '../../src/project/project.js';
import { toMutationJson } from '../../src/report/mutation-json.js';
import { findMutant, readReport } from '../../src/report/read.js';
import { writeReports } from '../../src/report/write.js';
import { waylay } from '../support/index.js';
import { emptyProject, fileOf, journey, reportOf, reportSaying, reportWith, shop, survived } from './samples.js';

const project = { dir: '/home/shop' };

describe('mutation.json', () => {
  const ajv = new Ajv({ strict: false });
  addFormats.default(ajv);
  const validate = ajv.compile(schema);
  const json = toMutationJson(project, shop);
  const mutants = Object.values(json.files).flatMap((file) => file.mutants);

  test.each([
    ['every verdict', shop],
    ['no mutants', reportOf([], { journeys: [] })],
    ['a plan', reportWith([{ kind: 'not-run', cause: 'planned' }], { outcome: { kind: 'planned' } })],
    ['a journey with no line', reportOf([], { journeys: [journey('all', 'npm test', { line: 0 })] })],
    ['odd names', reportSaying('__proto__')],
  ])('fits the schema with %s', (_, report) => {
    validate(JSON.parse(JSON.stringify(toMutationJson(project, report))));
    expect(validate.errors).toBeNull();
  });

  test('gives each verdict its status', () => {
    expect(mutants.map(({ status }) => status).join(' ')).toBe(
      'Killed Survived Ignored Killed Killed NoCoverage Killed Survived Timeout RuntimeError Pending',
    );
    expect(mutants[0]).toMatchObject({ killedBy: ['j-total'], coveredBy: ['j-total'], testsCompleted: 1 });
    expect(mutants[2]).toMatchObject({ statusReason: 'logging', killedBy: [] });
  });

  test('names only journeys that it lists, and nothing of this machine', () => {
    const listed = Object.values(json.testFiles).flatMap(({ tests }) => tests.map(({ id }) => id));
    expect(listed).toEqual(expect.arrayContaining(mutants.flatMap((one) => [...one.coveredBy, ...one.killedBy])));
    expect(JSON.stringify(json)).not.toContain(project.dir);
  });
});

test('the score counts only firm verdicts', () => {
  expect(scoreOf(shop.files)).toBe(5 / 8);
  expect(scoreOf(reportWith([{ kind: 'not-run', cause: 'budget' }]).files)).toBeNull();
});

test('a report is read back as it was written', async () => {
  const project = emptyProject();
  expect(() => readReport(project)).toThrow('There is no report');
  await writeReports(project, shop);
  expect(readdirSync(waylayPath(project, 'out')).sort()).toEqual([
    'mutation.json',
    'report.html',
    'report.json',
    'summary.md',
  ]);
  expect(readReport(project)).toEqual(shop);

  writeFileSync(waylayPath(project, 'out/report.json'), '{"version": 1, "files": {}}');
  expect(() => readReport(project)).toThrow('.waylay/out/report.json:1: "outcome" is not valid');
  await writeReports(project, shop);
  expect(readReport(project)).toEqual(shop);
});

describe('finding a mutant', () => {
  test.each(['9c41d7aa', '9C4', ' 9c41 ', 'src/cart.ts:6', '.\\src\\cart.ts:6'])('by %j', (given) => {
    expect(findMutant(shop, given).id).toBe('9c41d7aa');
  });

  test('takes a whole id over the longer ones that start with it', () => {
    expect(findMutant(reportWith(Array(12).fill(survived)), 'mutant-1').id).toBe('mutant-1');
  });

  test.each([
    ['9c', '"9c" fits 2 mutants.'],
    ['zz', 'The last run has no mutant "zz".'],
    ['', 'The last run has no mutant "".'],
  ])('refuses %j', (given, cause) => expect(() => findMutant(shop, given)).toThrow(cause));
});

describe('waylay show', () => {
  test.each([
    ['all that it prints', [], '\uFEFFa();\r\nb();\r\n'],
    ['its --patch', ['--patch'], "a('\u001b');\nb();"],
  ])('git applies %s', async (_, flags, source) => {
    const project = emptyProject();
    writeFileSync(join(project.dir, 'app.js'), source);
    await writeReports(project, reportOf([fileOf('app.js', source, [['abc123', 'b()', '0', survived]])]));
    const { stdout } = await waylay(project.dir, ['show', 'abc', ...flags]);
    execFileSync('git', ['apply'], {
      cwd: project.dir,
      input: stdout,
      stdio: 'pipe',
    });
    expect(readFileSync(join(project.dir, 'app.js'), 'utf8')).toBe(source.replace('b()', '0'));
  });

  test('without a run, says what to do', async () => {
    const { status, stderr } = await waylay(emptyProject().dir, ['show', 'abc']);
    expect(status).toBe(2);
    expect(stderr).toBe('waylay: There is no report in .waylay/out.\nRun `npx waylay run` in this folder first.\n');
  });
});
