// What a run takes over from the one before it.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject, readReport, waylay, writeFiles } from '../support/index.js';
import { verdictsOf } from '../support/sums.js';

const imports = `import assert from 'node:assert';
import fs from 'node:fs';
import { test } from 'node:test';
import * as app from './app.js';
`;
const app = ['first', 'second', 'third'].map((name) => `export const ${name} = (a, b) => a + b;\n`).join('');

test('after an edit to one file of journeys, only the verdicts that it had a part in are made again', async () => {
  const project = makeProject(
    { 'app.js': app },
    {
      'a.test.js': `${imports}test('checks', () => assert.equal(app.first(2, 3), 5));`,
      'b.test.js': `${imports}test('calls', () => void app.second(2, 3));`,
      // It checks only while no earlier journey has left the file.
      'c.test.js': `${imports}test('checks too', () => assert(app.third(2, 3) === 5 || fs.existsSync('left')));`,
    },
  );
  async function run() {
    const { output } = await waylay(project, ['run', '--base', 'main']);
    const report = readReport(project);
    const failures = report.files[0].mutants.map(
      ({ trials }) => trials.filter(({ status }) => status === 'failed').length,
    );
    return { output, report, failures, verdicts: verdictsOf(report) };
  }
  const before = await run();
  expect(before.verdicts).toEqual(['1 killed', '2 survived', '3 killed']);
  expect(before.output).toMatch(/\nTime: .* starting the twin, .* mapping, .* in trials \(\d+% to confirm failures\)/);

  const replayed = await waylay(project, ['replay', before.report.files[0].mutants[0].id]);
  expect(replayed.output).toContain('checks');
  expect(replayed.output).not.toContain('Mapping');

  appendFileSync(join(project, 'b.test.js'), "test('more', () => assert.equal(app.second(2, 3), 5));");
  const asserted = await run();
  expect(asserted.verdicts).toEqual(['1 killed', '2 killed', '3 killed']);
  expect(asserted.output).toContain('Only journeys have changed since the last run, so 2 verdicts of it still hold.');

  appendFileSync(join(project, 'b.test.js'), "test('leaves', () => fs.writeFileSync('left', ''));");
  expect((await run()).verdicts).toEqual(['1 killed', '2 killed', '3 survived']);

  // A journey keeps its passes when the app changes, and loses them when it changes itself.
  const passes = readFileSync(join(project, '.waylay/cache/passes.json'), 'utf8');
  writeFiles(project, { '.waylay/cache/passes.json': passes.replace(/"passes": \d+/g, '"passes": 20') });
  for (const file of ['app.js', 'b.test.js']) appendFileSync(join(project, file), '\n');
  const [byKept, byEdited] = (await run()).failures;
  expect(byKept).toBe(2);
  expect(byEdited).toBeGreaterThan(3);
});

test('a kill stands if its journey is edited only after the step that failed', async () => {
  const journey = (...steps) => `${imports}test('checks', () => {\n${steps.join('\n')}\n});`;
  const [checksFirst, checksSecond] = ['first', 'second'].map((name) => `assert.equal(app.${name}(2, 3), 5);`);
  const project = makeProject({ 'app.js': app }, { 'a.test.js': journey(checksFirst, 'app.second(2, 3);') });
  async function runWith(...steps) {
    writeFiles(project, { 'a.test.js': journey(...steps) });
    const { output } = await waylay(project, ['run', '--base', 'main']);
    return [...verdictsOf(readReport(project)).slice(0, 2), output.match(/so (\d+) verdict/)?.[1]];
  }
  expect(await runWith(checksFirst, 'app.second(2, 3);')).toEqual(['1 killed', '2 survived', undefined]);
  expect(await runWith(checksFirst, checksSecond)).toEqual(['1 killed', '2 killed', '1']);
  expect(await runWith('app.first(2, 3);', checksSecond)).toEqual(['1 survived', '2 killed', undefined]);
});
