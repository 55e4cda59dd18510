// Finds, loads and checks `waylay.config.*`.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { z } from 'zod';
import { messageOf, WaylayError } from '../base/errors.js';
import { readTextFile } from '../base/files.js';
import { type Config, configSchema } from './config-schema.js';
import { lineOfValue, pathOfIssue, syntaxFault } from './json-faults.js';
import { closest } from './spelling.js';

export const configNames = ['ts', 'js', 'mjs', 'json'].map((extension) => `waylay.config.${extension}`);
const maxBytes = 1024 * 1024;

export function findConfig(dir: string): string | undefined {
  const found = configNames.filter((name) => existsSync(join(dir, name)));
  if (found.length > 1) throw new WaylayError(`There are several configs: ${found.join(', ')}.`, 'Keep one of them.');
  return found[0];
}

export async function loadConfig(dir: string): Promise<Config> {
  const name = findConfig(dir);
  if (!name) return configSchema.parse({});
  const { value, json } = await readConfig(join(dir, name), name);
  return checkConfig(value, name, json);
}

/** `json` is the text that `value` was parsed from, so that an error can name its line. */
export function checkConfig(value: unknown, name: string, json = ''): Config {
  const result = configSchema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const path = pathOfIssue(issue);
  const source = withLine(name, json, lineOfValue(json, path));
  if (issue.code !== 'unrecognized_keys') {
    const subject = path.length > 0 ? `"${path.join('.')}" in ${source}` : source;
    throw new WaylayError(`${subject} is not valid. ${issue.message}.`, 'Correct it; docs/config.md lists every key.');
  }
  const meant = path.length === 1 ? closest(String(path[0]), Object.keys(configSchema.shape)) : undefined;
  throw new WaylayError(
    `${source} has an unknown key "${path.join('.')}".`,
    meant ? `Did you mean "${meant}"?` : 'Remove it; docs/config.md lists every key.',
  );
}

async function readConfig(path: string, name: string): Promise<{ value: unknown; json?: string }> {
  let json: string | undefined;
  try {
    if (statSync(path).size > maxBytes) throw new Error('it is larger than 1 MiB');
    if (!name.endsWith('.json')) return { value: await importConfig(path) };
    json = readTextFile(path);
    return { value: JSON.parse(json), json };
  } catch (error) {
    const { line, cause } = json === undefined ? { line: 1, cause: messageOf(error) } : syntaxFault(json);
    throw new WaylayError(
      `${withLine(name, json ?? '', line)} cannot be loaded: ${cause}`,
      'Correct the file, or remove it.',
    );
  }
}

async function importConfig(path: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  // The alias lets a config import `defineConfig` where waylay runs from npx and is not installed.
  const alias = { waylay: fileURLToPath(new URL('../index.js', import.meta.url)) };
  return createJiti(path, { alias, fsCache: false, moduleCache: false }).import(path, { default: true });
}

function withLine(name: string, json: string, line: number): string {
  return json.trim().includes('\n') ? `${name}:${line}` : name;
}
