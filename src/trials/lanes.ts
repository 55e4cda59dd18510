// Opens more slots beside the one that made the map, where that is safe and pays.
import type { Project } from '../project/project.js';
import { defaultSlots, fixedPorts, sharedBetweenTwins } from './parallel.js';
import type { Lane } from './pool.js';
import type { Progress } from './progress.js';
import type { Schedule } from './schedule.js';
import type { SwitchedFile } from './sites.js';
import type { Stage } from './stage.js';
import type { Survey } from './survey.js';

interface Work {
  readonly stage: Stage;
  readonly files: readonly SwitchedFile[];
  readonly survey: Survey;
  /** About how long each mutant will take. */
  readonly costs: readonly number[];
}

export async function openLanes(
  first: Lane,
  { stage, files, survey, costs }: Work,
  { project: { config }, onProgress }: { project: Project; onProgress(progress: Progress): void },
): Promise<Schedule['lanes']> {
  const workMs = costs.reduce((sum, cost) => sum + cost, 0);
  const slots = Math.min(config.workers ?? defaultSlots(workMs, survey), costs.length);
  const shared = slots > 1 && sharedBetweenTwins(survey, config);
  if (shared) onProgress({ kind: 'note', message: `Using one slot, since two twins would share ${shared}.` });
  if (shared || slots <= 1) return [first];

  onProgress({ kind: 'note', message: `Using ${slots} slots.` });
  const ports = fixedPorts(survey, config);
  await first.standAside(ports);
  async function another(): Promise<Lane | undefined> {
    const lane = await stage.openLane({ files, arrangement: survey.arrangement });
    await lane.standAside(ports);
    // The build is made now, with no mutant on.
    const { startFailure } = await lane.attempt({ journeys: [], start: 'fresh' });
    return startFailure ? undefined : lane;
  }
  return [first, ...Array.from({ length: slots - 1 }, () => another().catch(() => undefined))];
}
