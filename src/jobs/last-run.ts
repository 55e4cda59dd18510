// What a command that follows a run takes over from it.
import type { Engine } from '../engine/engine.js';
import type { Report } from '../model/report.js';
import type { RunnerName } from '../project/config-schema.js';
import { VerdictCache } from '../run/verdict-cache.js';
import type { JourneyOptions } from '../session/session.js';

/** The one that the user names, or else the one that the run used. */
export function runnerAfter(
  { runners }: Report,
  { runner, command }: Pick<JourneyOptions, 'runner' | 'command'>,
): RunnerName | undefined {
  return runner ?? (command === undefined && runners.length === 1 ? (runners[0] as RunnerName) : undefined);
}

/** Gives the engine the last run's map, or a new one if anything has changed since. */
export async function mapUnlessKept(engine: Engine): Promise<void> {
  const kept = new VerdictCache(engine).mapping;
  if (kept) engine.adopt(kept);
  else await engine.map({ stored: true });
}
