// Runs a whole suite on several hosts at once. Each takes the next file that no other has taken.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { workerVariable } from '../../probe/events.cjs';
import type { JourneyRun, RunnerContext, RunnerSession, RunRequest } from '../runner.js';
import type { HostRecipe } from './host.js';
import { claimsVariable, type Source, sourceKey } from './protocol.cjs';

/** For each of that many workers, what its session is opened with. */
export function workerSetups(
  context: RunnerContext,
  recipe: HostRecipe,
  workers: number,
): [RunnerContext, HostRecipe][] {
  const claims = mkdtempSync(join(context.scratch, 'claims-'));
  return Array.from({ length: workers }, (_, worker) => [
    { ...context, emit: (event) => context.emit(Object.assign({ workers: [worker] }, event)) },
    { ...recipe, env: { ...recipe.env, [workerVariable]: String(worker), [claimsVariable]: claims } },
  ]);
}

/** The journeys are reported in the order of `files`, whichever ends first. */
export async function runSideBySide(
  sessions: readonly RunnerSession[],
  files: readonly Source[],
  request: RunRequest,
): Promise<void> {
  const unreported = new Map<string, JourneyRun[]>(files.map((file) => [sourceKey(file), []]));
  const ended = new Set<string | undefined>();
  let goOn = true;

  function reportWhile(isDue: (file: string) => boolean): void {
    for (const [file, runs] of unreported) {
      for (const run of runs.splice(0)) goOn &&= request.onRun(run);
      if (!isDue(file)) return;
      unreported.delete(file);
    }
  }

  async function work(session: RunnerSession): Promise<void> {
    let current: string | undefined;
    function moveTo(file: string | undefined): void {
      if (file !== current) ended.add(current);
      current = file;
      reportWhile((one) => ended.has(one));
    }
    function onRun(run: JourneyRun): boolean {
      const file = sourceKey(run.journey);
      const runs = unreported.get(file) ?? [];
      runs.push(run);
      unreported.set(file, runs);
      moveTo(file);
      return goOn;
    }
    await session.run({ ...request, parallel: false, onList: undefined, onRun });
    moveTo(undefined);
  }

  const outcomes = await Promise.allSettled(sessions.map(work));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  reportWhile(() => true);
}
