// Makes a run wait while another on this machine may use the same data, since each would reset the other's.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { readTextFile } from '../base/files.js';
import { tempRoot } from '../base/temp-folder.js';
import type { EnvironmentEvent } from '../probe/events.cjs';
import { isAllowed, isRemote, parseStoreUrl } from '../probe/store-address.cjs';
import { serverKindOf } from '../probe/store-routes.cjs';
import { gitAnswer } from '../project/git.js';
import { readManifest } from '../project/package-json.js';
import type { Project } from '../project/project.js';
import { variableFiles } from '../project/variables.js';
import { copiedStoreKinds } from './copied-stores.js';
import { usedOutside } from './parallel.js';

export interface DataLock {
  /** The whole suite has run. If it used nothing outside its twin, other runs need wait no longer. */
  releaseIfUnused(environment: readonly EnvironmentEvent[]): Promise<void>;
  release(): Promise<void>;
}

/** The lock of a run that was killed lapses after this long. A live one is renewed every two seconds. */
const staleMs = 10_000;

export async function lockData(
  project: Project,
  signal: AbortSignal,
  onWait: (message: string) => void,
): Promise<DataLock> {
  const stores = uncopiedStores(project);
  const held: (() => Promise<void>)[] = [];
  const release = async (): Promise<void> => void (await Promise.allSettled(held.splice(0).map((unlock) => unlock())));
  // What a twin uses is not known before it has run, so until then any other run of the project may use the same.
  const own = {
    key: `${await objectsOf(project)} ${relative(project.repository, project.dir)}`,
    name: "this project's data",
  };
  const { reset } = project.config;
  const ofReset = reset
    ? [{ key: `${readManifest(project.dir).name} ${reset}`, name: 'the data that "reset" puts back' }]
    : [];
  try {
    // Always in one order, so that no two runs each hold what the other waits for.
    for (const { key, name } of [own, ...ofReset, ...stores.map((store) => ({ key: store, name: store }))])
      held.push(await acquire(key, signal, () => onWait(`Waiting for another run of waylay, which may use ${name}.`)));
  } catch (error) {
    await release();
    throw error;
  }
  return {
    release,
    async releaseIfUnused(environment) {
      if (!reset && stores.length === 0 && usedOutside(environment).length === 0) await release();
    },
  };
}

/** The same for all worktrees of a repository, and for a scratch one that borrows its objects. */
async function objectsOf({ repository }: Project): Promise<string> {
  const objects = resolve(repository, (await gitAnswer(repository, 'rev-parse', '--git-path', 'objects')) ?? '');
  const alternates = join(objects, 'info/alternates');
  return existsSync(alternates) ? readTextFile(alternates).trim() : objects;
}

async function acquire(key: string, signal: AbortSignal, onWait: () => void): Promise<() => Promise<void>> {
  // TMPDIR may differ between two runs, so it is the second choice.
  const folder = await access('/tmp', constants.W_OK).then(() => '/tmp', tempRoot);
  const path = `${folder}/waylay-${process.getuid?.()}-${createHash('sha256').update(key).digest('hex').slice(0, 16)}`;
  const options = { realpath: false, stale: staleMs, update: 2000, onCompromised: () => {} };
  for (let tries = 0; ; tries++) {
    try {
      return await lock(path, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    if (tries === 0) onWait();
    await pause(250);
    signal.throwIfAborted();
  }
}

/** The databases that variables name, and that no slot gets a copy of. Another clone of the project, or another project, may name them too. */
export function uncopiedStores(project: Project): string[] {
  const all = [process.env, project.config.env, ...variableFiles(project).map(({ variables }) => variables)];
  const { allowHosts } = project.config;
  const copied = copiedStoreKinds(project.config);
  const stores = all.flatMap(Object.values).flatMap((value: string) => {
    const store = parseStoreUrl(value);
    if (!store || isRemote(store.host, allowHosts)) return [];
    const isCopied = copied.some((kind) => kind === serverKindOf(value)) && !isAllowed(store.host, allowHosts);
    return isCopied ? [] : `the store at ${store.host}:${store.port}/${store.database}`;
  });
  return [...new Set(stores)].sort();
}
