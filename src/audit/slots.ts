// The slots of an audit. Each of its attempts starts a fresh twin, so any slot will do for any of them.
import { WaylayError } from '../errors.js';
import type { Project } from '../project/project.js';
import { defaultSlots, fixedPorts, sharedBetweenTwins } from '../trials/parallel.js';
import type { Lane } from '../trials/pool.js';
import type { Progress } from '../trials/progress.js';
import type { SwitchedFile } from '../trials/sites.js';
import type { Stage } from '../trials/stage.js';
import type { Survey } from '../trials/survey.js';
import { firstArrangement } from '../twin/arrangement.js';

export interface SlotOptions {
  readonly project: Project;
  readonly stage: Stage;
  readonly files: readonly SwitchedFile[];
  readonly onProgress: (progress: Progress) => void;
}

/** The error of a map's run for which the runner had no journey, or only skipped ones. */
export function isEmptySuite(error: unknown): boolean {
  return (
    error instanceof WaylayError &&
    /No tests found|ran no journey|Every journey of the suite is skipped/i.test(error.message)
  );
}

export class Slots {
  /** Past this time on `performance.now()`, `each` takes up no more work. */
  deadline = Number.POSITIVE_INFINITY;
  count = 1;
  #lastAlone: Promise<unknown> = Promise.resolve();
  readonly #idle: Lane[];
  readonly #waiting: ((lane: Lane) => void)[] = [];

  /** Opens the first slot, and makes the map there. */
  static async open(options: SlotOptions): Promise<Slots> {
    const { project, stage, files } = options;
    const paths = files.flatMap(({ path, ofSuite }) => (ofSuite ? [] : path));
    const lane = await stage.openLane({ files, arrangement: firstArrangement(project, paths) });
    await lane.probeSuite();
    return new Slots(options, lane, await lane.survey());
  }

  private constructor(
    private readonly options: SlotOptions,
    private readonly first: Lane,
    readonly survey: Survey,
  ) {
    this.#idle = [first];
  }

  /** Opens as many more as the work pays for, where twins can stand side by side. */
  async growFor(workMs: number): Promise<void> {
    const { project, stage, files, onProgress } = this.options;
    const wanted = project.config.workers ?? defaultSlots(workMs, this.survey);
    const shared = wanted > 1 && sharedBetweenTwins(this.survey, project.config);
    if (shared) onProgress({ kind: 'note', message: `Using one slot, since two twins would share ${shared}.` });
    if (shared || wanted <= 1) return;

    const ports = fixedPorts(this.survey, project.config);
    await this.first.standAside(ports);
    const another = async (): Promise<void> => {
      const lane = await stage.openLane({ files, arrangement: this.survey.arrangement });
      await lane.probeSuite();
      await lane.standAside(ports);
      if (!(await lane.attempt({ journeys: [], start: 'fresh' })).startFailure) this.count = this.#idle.push(lane);
    };
    await Promise.allSettled(Array.from({ length: wanted - 1 }, another));
    onProgress({ kind: 'note', message: `Using ${this.count} slots.` });
  }

  async use<T>(task: (lane: Lane) => Promise<T>): Promise<T> {
    const lane = this.#idle.shift() ?? (await new Promise<Lane>((resolve) => this.#waiting.push(resolve)));
    try {
      return await task(lane);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(lane);
      else this.#idle.push(lane);
    }
  }

  /** Waits until every other slot is idle. */
  useAlone<T>(task: (lane: Lane) => Promise<T>): Promise<T> {
    const holding = (count: number): Promise<T> => this.use((lane) => (count > 1 ? holding(count - 1) : task(lane)));
    const done = this.#lastAlone.then(() => holding(this.count));
    this.#lastAlone = done.catch(() => {});
    return done;
  }

  /** Takes up the items in order, as many at once as there are slots. */
  async each<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
    let next = 0;
    const worker = async (): Promise<void> => {
      while (next < items.length && performance.now() < this.deadline) await work(items[next++] as Item);
    };
    await Promise.all(Array.from({ length: this.count }, worker));
  }
}
