// Finds, loads and checks `waylay.config.*`.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { z } from 'zod';
import { messageOf, WaylayError } from '../errors.js';
import { type Config, configSchema } from './config-schema.js';
import { closest } from './spelling.js';
import { decodeText } from './text.js';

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
  return checkConfig(await readConfig(dir, name), name);
}

export function checkConfig(value: unknown, source: string): Config {
  const result = configSchema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  if (issue.code !== 'unrecognized_keys') {
    const subject = issue.path.length > 0 ? `"${issue.path.join('.')}" in ${source}` : source;
    throw new WaylayError(`${subject} is not valid. ${issue.message}.`, 'Correct it; docs/config.md lists every key.');
  }
  const [key] = issue.keys as [string];
  const known = Object.keys(configSchema.shape);
  const meant = issue.path.length === 0 ? closest(key, known) : undefined;
  throw new WaylayError(
    `${source} has an unknown key "${[...issue.path, key].join('.')}".`,
    meant ? `Did you mean "${meant}"?` : 'Remove it; docs/config.md lists every key.',
  );
}

async function readConfig(dir: string, name: string): Promise<unknown> {
  const path = join(dir, name);
  try {
    const bytes = readFileSync(path);
    if (bytes.length > maxBytes) throw new Error('it is larger than 1 MiB');
    if (name.endsWith('.json')) return JSON.parse(decodeText(bytes));
    const { createJiti } = await import('jiti');
    // The alias lets a config import `defineConfig` where waylay runs from npx and is not installed.
    const alias = { waylay: fileURLToPath(new URL('../index.js', import.meta.url)) };
    return await createJiti(path, { alias, fsCache: false, moduleCache: false }).import(path, { default: true });
  } catch (error) {
    throw new WaylayError(`${name} cannot be loaded: ${messageOf(error)}`, 'Correct the file, or remove it.');
  }
}
