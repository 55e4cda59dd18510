// The patch, the writing of journeys, and what the reports show of a suggestion.
import { appendFileSync, chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  furtherSuggestions,
  suggestionMarkdown,
  suggestionView,
  withoutStaleSuggestions,
} from '../../src/report/suggestions.js';
import { patchOf, suggestionOf, writeInto } from '../../src/suggest/patch.js';
import { git, makeProject, writeFiles } from '../support/index.js';
import { assertionsOf, edited, journey, total } from './samples.js';

const plain = journey('const res = await fetch(url); // here');
const sources = { 'a.test.js': plain, 'é b.test.js': `\uFEFF${plain.replaceAll('\n', '\r\n').trimEnd()}` };

function setUp(difference = total) {
  const repository = makeProject({ 'web/app.js': 'app' });
  const project = { repository, dir: join(repository, 'web') };
  writeFiles(project.dir, sources);
  const suggestions = Object.entries(sources).map(([path, source]) =>
    suggestionOf({ candidate: assertionsOf(source, difference, { path, runner: 'jest' })[0], journey: 'j' }),
  );
  const texts = () => Object.keys(sources).map((path) => readFileSync(join(project.dir, path), 'utf8'));
  return { project, suggestions, texts };
}
const wanted = Object.values(sources).map((source) => edited(source, total, { runner: 'jest' }));

test.each(['dir', 'repository'])('the patch of a project in a sub-folder applies in its %s', (folder) => {
  const { project, suggestions, texts } = setUp();
  writeFiles(project.repository, { patch: patchOf(project, suggestions) });
  git(project[folder], 'apply', join(project.repository, 'patch'));
  expect(texts()).toEqual(wanted);
});

test('writing adds each line once, and keeps the mode', () => {
  const { project, suggestions, texts } = setUp();
  chmodSync(join(project.dir, 'a.test.js'), 0o755);
  writeInto(project, [...suggestions, ...suggestions]);
  expect([texts(), statSync(join(project.dir, 'a.test.js')).mode & 0o777]).toEqual([wanted, 0o755]);
});

test('if one file has changed, none is written', () => {
  const { project, suggestions, texts } = setUp();
  appendFileSync(join(project.dir, 'é b.test.js'), '// Mine.');
  const before = texts();
  expect(() => writeInto(project, suggestions)).toThrow('é b.test.js has changed since the last run');
  expect(texts()).toEqual(before);
});

test.each(['a.test.js', 'app.js'])('a report drops a suggestion once %s is edited', (file) => {
  const { project, suggestions } = setUp();
  const report = {
    files: [{ path: 'app.js', source: 'app', mutants: [{ file: 'app.js', suggestion: suggestions[0] }] }],
  };
  expect(withoutStaleSuggestions(project.dir, report)).toEqual(report);
  appendFileSync(join(project.dir, file), '\n');
  expect(withoutStaleSuggestions(project.dir, report).files[0].mutants).toEqual([{ file: 'app.js' }]);
});

test("the page and the comment warn, and keep the app's text as text", () => {
  const mutant = { id: 'm', suggestion: setUp({ ...total, without: '"<img> ```"' }).suggestions[0] };
  const [page, comment] = [String(suggestionView(mutant)), suggestionMarkdown(mutant).join('\n')];
  expect(page).toMatch(/a\.test\.js:4.*&#60;img&#62;.*records what the app does today/s);
  expect(comment).toMatch(/a\.test\.js:4.*\n````diff\n.*\n\+ {2}expect.*<img>.*records what the app does today/s);
});

test('a hole shows each of its assertions once', () => {
  const [first, second] = setUp().suggestions;
  const at = (line, suggestion) => ({ id: 'm', file: 'app.js', location: { start: { line } }, suggestion });
  const blocks = furtherSuggestions([at(1, first), at(2, first), at(3), at(4, second), at(5, second)]);
  expect(blocks.join().match(/to kill .*?:\d/g)).toEqual(['to kill `app.js:4']);
});
