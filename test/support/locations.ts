// Where things are in this repository.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));
export const cli = join(repository, 'dist/src/cli/main.js');

export const fixtureFolder = (name: string): string => join(repository, 'fixtures', name);
