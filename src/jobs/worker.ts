// The `worker` job: serves the runs that are posted on a queue, one after another.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, WaylayError } from '../errors.js';
import { openProject, type Project } from '../project/project.js';
import { remoteDatabaseWarnings } from '../project/secrets.js';
import { capped, printable } from '../report/text.js';
import { Board, type Errand } from '../scale/queue/board.js';
import { connect } from '../scale/queue/connection.js';
import { serveRun } from '../scale/queue/serve.js';
import { differences, folderOf, manifestOf, waylayVersion } from '../scale/source.js';
import type { Progress } from '../trials/progress.js';
import { inWorkspace } from './workspace.js';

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
  const hangUp = (): unknown => setTimeout(() => connection.redis.disconnect(), 5000).unref();
  signal.addEventListener('abort', hangUp);
  try {
    for (let idleSince: number | undefined; !signal.aborted; ) {
      if (idleSince === undefined) onProgress({ kind: 'phase', message: `Waiting for a run at ${connection.address}` });
      idleSince ??= performance.now();
      const posting = await choose(await Board.posted(connection), project);
      if (posting) {
        await serve(posting.board, posting.errand, options);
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
async function choose(boards: Board[], project: Project): Promise<{ board: Board; errand: Errand } | undefined> {
  const refusals = new Map<Board, string>();
  for (const board of boards) {
    const errand = await board.errand();
    if (!errand) continue;
    const mismatch = await mismatchOf(errand, project);
    if (!mismatch) return { board, errand };
    refusals.set(board, mismatch);
  }
  for (const [board, mismatch] of refusals) await board.tell(`${name} takes no part, since ${mismatch}.`);
  const [mismatch] = refusals.values();
  if (!mismatch) return undefined;
  throw new WaylayError(
    `This worker cannot serve the run, since ${mismatch}.`,
    "Start it in the same folder of the run's commit, with the same edits and packages.",
  );
}

async function mismatchOf(errand: Errand, project: Project): Promise<string | undefined> {
  if (errand.waylay !== waylayVersion) return `it has waylay ${waylayVersion} and the run has ${errand.waylay}`;
  const paths = differences(errand.manifest, await manifestOf(project));
  if (paths.length > 0) return `its source differs from the run's in ${capped(paths, 5, printable).join(', ')}`;
  const folder = folderOf(project);
  return folder === errand.folder ? undefined : `it is in the folder ${folder} and the run is in ${errand.folder}`;
}

function serve(board: Board, errand: Errand, { workers = 1, signal, onProgress }: WorkerOptions): Promise<void> {
  const { runner, command } = errand.choices;
  return inWorkspace({ runner, command, signal, onProgress, logName: 'worker.log' }, async (workspace) => {
    for (const message of remoteDatabaseWarnings(workspace.project)) onProgress({ kind: 'note', message });
    await serveRun({ ...workspace, board, errand, name, twins: workers }).catch(async (error) => {
      const news = workspace.redact({ message: `${name} has stopped. ${messageOf(error)}` });
      if (board.connection.redis.status === 'ready') await board.tell(news.message);
      throw error;
    });
  });
}
