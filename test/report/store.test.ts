// The files under .waylay/: what is accepted, what is refused, and that nothing is lost.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { WaylayError } from '../../src/base/errors.js';
import { waylayPath } from '../../src/project/project.js';
import { ensureWaylayFolder, listStored, readStored, writeStored, writeText } from '../../src/project/store.js';
import { emptyProject } from './samples.js';

const format = { version: 1, schema: z.object({ name: z.string(), sizes: z.array(z.number()).optional() }) };

function projectHolding(content: string | Buffer) {
  const project = emptyProject();
  const file = waylayPath(project, 'marks/a.json');
  mkdirSync(waylayPath(project, 'marks'), { recursive: true });
  writeFileSync(file, content);
  return { project, file };
}

test('git sees what is to be committed, and neither output nor cache', async () => {
  const project = emptyProject();
  execFileSync('git', ['init', '-q'], { cwd: project.dir });
  for (const path of ['out/a.json', 'cache/a.json', 'marks/out/a.json', 'marks/b.json.123'])
    await writeText(project, path, '');
  const seen = execFileSync('git', ['ls-files', '--others', '--exclude-standard'], {
    cwd: project.dir,
    encoding: 'utf8',
  });
  expect(seen).toBe('.waylay/.gitignore\n.waylay/marks/out/a.json\n');
  expect(listStored(project, 'marks')).toEqual(['marks/out/a.json']);
});

test("a user's .gitignore is kept", () => {
  const project = emptyProject();
  ensureWaylayFolder(project);
  writeFileSync(waylayPath(project, '.gitignore'), '*\n');
  ensureWaylayFolder(project);
  expect(readFileSync(waylayPath(project, '.gitignore'), 'utf8')).toBe('*\n');
});

test('a folder that cannot be made is a known error', () => {
  const project = emptyProject();
  writeFileSync(waylayPath(project), '');
  expect(() => ensureWaylayFolder(project)).toThrow(WaylayError);
  expect(() => ensureWaylayFolder(project)).toThrow('.waylay/out cannot be written');
});

test('a value comes back as it went in, and a missing one is no error', async () => {
  const project = emptyProject();
  expect(readStored(project, 'marks/a.json', format)).toBeUndefined();
  expect(listStored(project, 'marks')).toEqual([]);
  await writeStored(project, 'marks/a.json', format, { name: 'é' });
  expect(readFileSync(waylayPath(project, 'marks/a.json'), 'utf8')).toBe('{\n  "version": 1,\n  "name": "é"\n}\n');
  expect(readStored(project, 'marks/a.json', format)).toEqual({ name: 'é' });
});

test.each(['utf8', 'utf16le'] as const)(
  '%s with a BOM and CRLF is read, and not rewritten for nothing',
  async (encoding) => {
    const bytes = Buffer.from('\uFEFF{\r\n"name": "é",\r\n"version": 1}\r\n', encoding);
    const { project, file } = projectHolding(bytes);
    expect(readStored(project, 'marks/a.json', format)).toEqual({ name: 'é' });
    await writeStored(project, 'marks/a.json', format, { name: 'é', sizes: undefined });
    expect(readFileSync(file)).toEqual(bytes);
  },
);

test.each([
  ['nothing', '', ':1: this is not valid JSON: value expected'],
  ['a missing comma', '{\n"version": 1\n"name": "a"}', ':3: this is not valid JSON: comma expected'],
  ['a conflict', '{\n"version": 1,\n<<<<<<< HEAD\n', ':3: it holds an unresolved merge conflict'],
  ['a list', '[]', ':1: this is not a JSON object'],
  ['no version', '{"name": "a"}', ':1: "version" must be 1'],
  ['a newer version', '{\n"version": 2}', ':2: its format is version 2, and this waylay reads version 1'],
  ['a wrong type', '{"version": 1, "name": "a",\n"sizes": [1,\n"2"]}', ':3: "sizes.1" is not valid'],
  ['a missing key', '{"version": 1}', ':1: "name" is not valid'],
  ['endless nesting', '['.repeat(200_000), ':1: this is not valid JSON'],
  ['too much', ' '.repeat(2 ** 20 + 1), ' cannot be read: it is larger than 1 MiB'],
])('a file with %s is named and never overwritten', async (_, text, cause) => {
  const { project, file } = projectHolding(text);
  expect(() => readStored(project, 'marks/a.json', format)).toThrow(`.waylay/marks/a.json${cause}`);
  await expect(writeStored(project, 'marks/a.json', format, { name: 'b' })).rejects.toThrow(WaylayError);
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('a file too large to read back is not written', async () => {
  const project = emptyProject();
  await expect(writeStored(project, 'marks/a.json', format, { name: 'x'.repeat(2 ** 20) })).rejects.toThrow('1 MiB');
  expect(listStored(project, 'marks')).toEqual([]);
});

test('a linked file is not written through', async () => {
  const project = emptyProject();
  ensureWaylayFolder(project);
  writeFileSync(join(project.dir, 'app.js'), 'mine');
  symlinkSync('../../app.js', waylayPath(project, 'out/summary.md'));
  await expect(writeText(project, 'out/summary.md', 'theirs')).rejects.toThrow('it is a link');
  expect(readFileSync(join(project.dir, 'app.js'), 'utf8')).toBe('mine');
});
