// What every command that runs journeys needs round it: a frozen tree, a pool, and an end to both whatever happens.
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Logger } from 'pino';
import { ExitStatus, messageOf, WaylayError } from '../errors.js';
import type { SuiteConfig } from '../project/config-schema.js';
import type { Project } from '../project/project.js';
import { isInfrastructure } from '../runners/infrastructure.js';
import { createRunFolder } from '../twin/run-folder.js';
import { freezeSourceTree, type SourceTree } from '../twin/source-tree.js';
import { type Lane, Pool } from './pool.js';
import type { Progress } from './progress.js';
import type { SlotSetup } from './slot.js';

export interface StageOptions {
  readonly project: Project;
  readonly suites: readonly SuiteConfig[];
  readonly log: Logger;
  readonly onProgress: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

export interface Stage {
  readonly tree: SourceTree;
  /** Copies the tree for a new slot, and opens its runners. Nothing is built or started until its first attempt. */
  openLane(setup: Pick<SlotSetup, 'files' | 'arrangement'> & Partial<SlotSetup>): Promise<Lane>;
}

const teardownMs = { finished: 90_000, cutShort: 2000 };

/** Resolves to undefined if the signal ends the work first. */
export async function onStage<T>(options: StageOptions, work: (stage: Stage) => Promise<T>): Promise<T | undefined> {
  const { project, suites, log, signal } = options;
  if (signal?.aborted) return undefined;
  const folder = await createRunFolder();
  const pool = new Pool(log, options.onProgress);
  const aborted = new Promise<undefined>((resolve) => signal?.addEventListener('abort', () => resolve(undefined)));

  async function run(): Promise<T | undefined> {
    const skipped = picomatch(
      project.config.skipCopy.map((pattern) => pattern.replace(/^\.?\/|\/$/g, '')),
      { dot: true },
    );
    const tree = await freezeSourceTree(project.repository, join(folder.dir, 'source'), (path) => skipped(path));
    async function openLane(setup: Parameters<Stage['openLane']>[0]): Promise<Lane> {
      signal?.throwIfAborted();
      const slot = pool.size;
      const lane = pool.addLane();
      await lane.open({ project, tree, suites, runDir: folder.dir, slot, ...setup });
      return lane;
    }
    return work({ tree, openLane });
  }

  try {
    return await Promise.race([run(), aborted]);
  } catch (error) {
    if (signal?.aborted) return undefined;
    if (error instanceof WaylayError || !isInfrastructure(messageOf(error))) throw error;
    throw new WaylayError(
      `The machine failed: ${messageOf(error)}`,
      'Free some room, or set TMPDIR to a larger disk.',
      ExitStatus.untrusted,
    );
  } finally {
    await Promise.race([
      pool.close(signal?.aborted ? teardownMs.cutShort : teardownMs.finished),
      aborted.then(() => pool.close(teardownMs.cutShort)),
    ]);
    await folder.remove();
  }
}
