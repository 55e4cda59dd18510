// The `worker` job: serves the runs that are posted on a queue, one after another.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, WaylayError } from '../base/errors.js';
import { capped, printable } from '../base/text.js';
import type { Progress } from '../model/progress.js';
import { openProject, type Project } from '../project/project.js';
import { connect } from '../scale/queue/connection.js';
import { RunKeys, type RunSpec } from '../scale/queue/run-keys.js';
import { serveRun } from '../scale/queue/serve.js';
import { differences, fileHashesOf, folderOf, waylayVersion } from '../scale/source.js';
import { withSession } from '../session/session.js';

export interface WorkerOptions {
  /** The URL of a Redis server. */
  readonly queue: string;
  /** The most twins to run side by side. Default: 1. */
  readonly workers?: number;
  /** End with the first run. */
  readonly once?: boolean;
  /** End after this long with no run to serve. */
  readonly idleMs?: number;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

const name = `Worker ${process.pid} on ${hostname()}`;

export async function worker(options: WorkerOptions): Promise<void> {
  const { signal, onProgress, idleMs = Number.POSITIVE_INFINITY } = options;
  const project = await openProject();
  const connection = await connect(options.queue, project.dir);
  const disconnectSoon = (): unknown => setTimeout(() => connection.redis.disconnect(), 5000).unref();
  signal.addEventListener('abort', disconnectSoon);
  try {
    for (let idleSince: number | undefined; !signal.aborted; ) {
      if (idleSince === undefined) onProgress({ kind: 'phase', message: `Waiting for a run at ${connection.address}` });
      idleSince ??= performance.now();
      const chosen = await choose(await RunKeys.posted(connection), project);
      if (chosen) {
        await serve(chosen.keys, chosen.spec, options);
        if (options.once) return;
        idleSince = undefined;
      } else if (performance.now() - idleSince > idleMs) return;
      else await sleep(250);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    connection.redis.disconnect();
  }
}

/** The first run of this very source. If there are runs and none is, the worker is of no use, and says so. */
async function choose(posted: RunKeys[], project: Project): Promise<{ keys: RunKeys; spec: RunSpec } | undefined> {
  const refusals = new Map<RunKeys, string>();
  for (const keys of posted) {
    const spec = await keys.spec();
    if (!spec) continue;
    const mismatch = await mismatchOf(spec, project);
    if (!mismatch) return { keys, spec };
    refusals.set(keys, mismatch);
  }
  for (const [keys, mismatch] of refusals) await keys.addNote(`${name} takes no part, since ${mismatch}.`);
  const [mismatch] = refusals.values();
  if (!mismatch) return undefined;
  throw new WaylayError(
    `This worker cannot serve the run, since ${mismatch}.`,
    "Start it in the same folder of the run's commit, with the same edits and packages.",
  );
}

async function mismatchOf(spec: RunSpec, project: Project): Promise<string | undefined> {
  if (spec.waylay !== waylayVersion) return `it has waylay ${waylayVersion} and the run has ${spec.waylay}`;
  const paths = differences(spec.hashes, await fileHashesOf(project));
  if (paths.length > 0) return `its source differs from the run's in ${capped(paths, 5, printable).join(', ')}`;
  const folder = folderOf(project);
  return folder === spec.folder ? undefined : `it is in the folder ${folder} and the run is in ${spec.folder}`;
}

function serve(keys: RunKeys, spec: RunSpec, { workers = 1, signal, onProgress }: WorkerOptions): Promise<void> {
  const { runner, command } = spec.choices;
  return withSession({ runner, command, signal, onProgress, logName: 'worker.log' }, async (session) => {
    await serveRun(session, { keys, spec, name, mostSlots: workers }).catch(async (error) => {
      if (keys.connection.redis.status === 'ready') await keys.addNote(`${name} has stopped. ${messageOf(error)}`);
      throw error;
    });
  });
}
