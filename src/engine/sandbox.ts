// The temp folder in which an engine works: a frozen copy of the project, and slots that all end when the work does.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { orAbort } from '../base/abort.js';
import { ExitStatus, messageOf, WaylayError } from '../base/errors.js';
import { assertTempRoom, fullDiskError } from '../base/temp-folder.js';
import type { Progress } from '../model/progress.js';
import type { SuiteConfig } from '../project/config-schema.js';
import { globMatcher } from '../project/globs.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isInfrastructure } from '../runners/infrastructure.js';
import type { SlotSetup } from '../slot/slot.js';
import { makeStoresUnusable, refuseCertainRemoteStores } from '../twin/remote-stores.js';
import { createRunFolder } from '../twin/run-folder.js';
import { freezeSourceTree, type SourceTree } from '../twin/source-tree.js';
import { copiedStoreKinds } from './copied-stores.js';
import { type DataLock, lockData } from './data-lock.js';
import { type SlotHandle, SlotThreads } from './threads.js';

/** What a command gives each engine that it starts. */
export interface EngineContext {
  readonly project: Project;
  readonly suites: readonly SuiteConfig[];
  readonly log: Logger;
  readonly onProgress: (progress: Progress) => void;
  readonly signal: AbortSignal;
}

export interface Sandbox {
  readonly tree: SourceTree;
  readonly dataLock?: DataLock;
  /** Copies the tree for a new slot, and opens its runners. Nothing is built or started until its first attempt. */
  openSlot(setup: Omit<SlotSetup, 'project' | 'tree' | 'suites' | 'runDir'>): Promise<SlotHandle>;
}

const teardownMs = { finished: 90_000, cutShort: 2000 };

/** Once the signal fires, every task of a slot rejects with its reason, and `work` is expected to end. */
export async function withSandbox<T>(
  context: EngineContext,
  work: (sandbox: Sandbox) => Promise<T>,
  { locksData = true } = {},
): Promise<T> {
  const { project, suites, log, onProgress, signal } = context;
  signal.throwIfAborted();
  refuseCertainRemoteStores(project);
  const folder = await createRunFolder();
  const threads = new SlotThreads(log, onProgress, signal);
  let dataLock: DataLock | undefined;
  try {
    onProgress({ kind: 'phase', message: 'Copying the project' });
    const tree = await freezeSourceTree(project.repository, join(folder.dir, 'source'), notCopied(project), signal);
    makeStoresUnusable(project, tree.dir);
    if (locksData) dataLock = await lockData(project, signal, (message) => onProgress({ kind: 'note', message }));
    const openSlot: Sandbox['openSlot'] = async (setup) => {
      signal.throwIfAborted();
      const slot = threads.add();
      await slot.open({
        project,
        tree,
        suites,
        runDir: folder.dir,
        storeKinds: copiedStoreKinds(project.config),
        ...setup,
      });
      return slot;
    };
    return await work({ tree, dataLock, openSlot });
  } catch (error) {
    // A budget that ends on a full disk must not hide it.
    assertTempRoom();
    signal.throwIfAborted();
    if (/\b(?:ENOSPC|EDQUOT)\b/.test(messageOf(error)) && !(error instanceof WaylayError)) throw fullDiskError();
    if (error instanceof WaylayError || !isInfrastructure(messageOf(error))) throw error;
    throw new WaylayError(
      `The machine failed: ${messageOf(error)}`,
      'End other programs or lower --workers, and run waylay again.',
      ExitStatus.untrusted,
    );
  } finally {
    await orAbort(threads.close(teardownMs.finished), signal).catch(() => threads.close(teardownMs.cutShort));
    await folder.remove().finally(dataLock?.release);
  }
}

/** Traffic files may be huge, and hold visitors' addresses. Their folders stay, since the app may write its own log there. */
function notCopied(project: Project): (path: string) => boolean {
  const isSkipped = globMatcher(project.config.skipCopy);
  const isTraffic = globMatcher(project.config.traffic.map((name) => repositoryPath(project, name)));
  const isFile = (path: string) =>
    statSync(join(project.repository, path), { throwIfNoEntry: false })?.isFile() ?? false;
  return (path) => isSkipped(path) || (isTraffic(path) && isFile(path));
}
