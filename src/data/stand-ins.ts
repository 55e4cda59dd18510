// A shell script can start `psql` with no Node process in between, so the twin's PATH has a stand-in for each client.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { clientsByKind } from '../probe/store-clients.cjs';
import type { StoreKind } from '../probe/store-routes.cjs';

const standIn = fileURLToPath(new URL('../probe/client-stand-in.cjs', import.meta.url));

export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Gives the real program behind each stand-in. `preload` loads the probe. */
export function writeStandIns(folder: string, kinds: readonly StoreKind[], preload: string): Record<string, string> {
  mkdirSync(folder, { recursive: true });
  const clients: Record<string, string> = {};
  for (const name of [...kinds.flatMap((kind) => clientsByKind[kind]), 'docker']) {
    const program = findProgram(name);
    if (!program) continue;
    const words = [process.execPath, '--require', preload, standIn, program];
    const command = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o700 });
    clients[name] = program;
  }
  return clients;
}
