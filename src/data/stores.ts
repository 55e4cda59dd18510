// The kinds of database server that waylay can copy. Each is loaded, with its driver, when a twin first connects to one.
import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readJson } from '../base/files.js';
import type { ServerKind, StoreKind } from '../probe/store-routes.cjs';
import type { StoreModule } from './store.js';

export const serverStores: Record<ServerKind, () => Promise<StoreModule>> = {
  postgres: () => import('./postgres/index.js'),
  redis: () => import('./redis.js'),
  mysql: () => import('./mysql.js'),
  mongodb: () => import('./mongodb.js'),
};

export const storeKinds = [...Object.keys(serverStores), 'sqlite'] as StoreKind[];

export function digest(text: string, length = 10): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}

export const runIdOf = (runDir: string): string => digest(basename(runDir));
export const removalsFolder = (runDir: string): string => join(runDir, 'data', 'to-remove');

/** Removes what a run has made inside the user's servers. If a server is down, the next run to use it does that. */
export async function removeCopies(runDir: string): Promise<void> {
  const folder = removalsFolder(runDir);
  for (const name of await readdir(folder).catch(() => [])) {
    const { kind, record } = readJson<{ kind: ServerKind; record: never }>(join(folder, name)) ?? {};
    const store = kind && (await serverStores[kind]());
    await store?.remove?.(record as never, runIdOf(runDir)).catch(() => {});
  }
}
