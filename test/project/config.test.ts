import { expect, it } from 'vitest';
import { loadConfig } from '../../src/project/config.js';
import type { Files } from '../support/index.js';
import { createFolder } from './repository.js';

const load = (files: Files) => loadConfig(createFolder(files).dir);
const json = '{ "workers": 3 }';
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

it('needs no config', async () => {
  expect(await load({})).toMatchObject({ exclude: [], disableRules: [], disposableData: false });
});

it.each<[string, string, string | Buffer]>([
  ['TypeScript', 'ts', 'const workers: number = 3;\nexport default { workers };'],
  ['CommonJS', 'js', `module.exports = ${json};`],
  ['a module', 'mjs', `export default ${json};`],
  ['a module with a byte-order mark', 'js', `\uFEFFexport default ${json};\r\n`],
  ['JSON', 'json', json],
  ['JSON with a byte-order mark', 'json', `\uFEFF${json}`],
  ['JSON in UTF-16', 'json', utf16(json)],
  ['JSON in big-endian UTF-16', 'json', utf16(json).swap16()],
])('reads %s', async (_, extension, content) => {
  expect(await load({ [`waylay.config.${extension}`]: content })).toMatchObject({ workers: 3 });
});

it('suggests the key that a misspelt one meant', async () => {
  await expect(load({ 'waylay.config.json': '{ "worker": 3 }' })).rejects.toMatchObject({
    message: 'waylay.config.json has an unknown key "worker".',
    remedy: 'Did you mean "workers"?',
    exitStatus: 2,
  });
});

it.each<[Files, string]>([
  [{ 'waylay.config.json': '{ "workers": 0 }' }, '"workers" in waylay.config.json is not valid'],
  [{ 'waylay.config.json': '[]' }, 'waylay.config.json is not valid'],
  [{ 'waylay.config.json': '{' }, 'waylay.config.json cannot be loaded'],
  [{ 'waylay.config.js': 'throw new Error("no");' }, 'waylay.config.js cannot be loaded: no'],
  [{ 'waylay.config.json': json, 'waylay.config.ts': '' }, 'several configs: waylay.config.ts, waylay.config.json'],
])('refuses %j', async (files, cause) => {
  await expect(load(files)).rejects.toThrow(cause);
});

it.each([
  [
    '{\n  "workers": 3\n  "exclude": []\n}',
    'waylay.config.json:3 cannot be loaded: this is not valid JSON: comma expected',
  ],
  ['{\r\n  "exclude": [],\r\n  "workers": 0\r\n}', '"workers" in waylay.config.json:3 is not valid'],
  ['{\n  "suites": [{\n    "runner": "jest",\n    "arg": []\n  }]\n}', 'waylay.config.json:4 has an unknown key'],
])('gives the line of the fault in %j', async (text, cause) => {
  await expect(load({ 'waylay.config.json': text })).rejects.toThrow(cause);
});
