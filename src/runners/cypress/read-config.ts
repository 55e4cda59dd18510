// A process that loads a Cypress config, and writes the settings that waylay needs to a file.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import type { ConfigValues } from './settings.js';

const [root = '', name = '', answer = ''] = process.argv.slice(2);
process.chdir(root);
const jiti = createJiti(import.meta.url, { fsCache: false });
const config = await jiti.import<ConfigValues & { e2e?: ConfigValues }>(resolve(name), { default: true });
const { baseUrl, specPattern, excludeSpecPattern } = { ...config, ...config.e2e };
const { CYPRESS_BASE_URL, CYPRESS_baseUrl } = process.env;
writeFileSync(
  answer,
  JSON.stringify({ baseUrl: CYPRESS_BASE_URL ?? CYPRESS_baseUrl ?? baseUrl, specPattern, excludeSpecPattern }),
);
// The config may have left something open.
process.exit(0);
