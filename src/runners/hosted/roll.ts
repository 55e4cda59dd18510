// The journeys of one request: which are still to run, and which have been reported.
import { inSparedFiles } from '../omission.js';
import type { JourneyRun, RunnerContext, RunRequest, SuiteJourney } from '../runner.js';
import { type Met, type Order, type Source, sourceKey, wholeFile } from './protocol.cjs';

export class Roll {
  /** The request has been answered as far as it wants to be. */
  stopped = false;
  /** The ids of the journeys that were reported or left out, and of the files that are done with. */
  readonly past = new Set<string>();
  readonly pending = new Map<string, SuiteJourney>();
  readonly sent: SuiteJourney[] = [];
  /** How many tests each file has declared. */
  readonly #sizes = new Map<string, number>();
  readonly #unsent: JourneyRun[] = [];

  constructor(
    private readonly context: RunnerContext,
    private readonly request: RunRequest,
  ) {
    if (request.journeys !== 'all') for (const journey of request.journeys) this.pending.set(journey.id, journey);
    for (const journey of request.omit ? inSparedFiles(request.omit) : [])
      this.past.add(journey.id).add(wholeFile(journey).id);
  }

  /** For what is still to run. */
  get order(): Order {
    const { journeys, patience } = this.request;
    const wanted = [...this.pending.values()].map(({ id, file, project, key }) => ({ id, file, project, key }));
    const common = { dir: this.context.dir, nth: this.context.suite.nth, hurried: patience?.journey };
    return journeys === 'all' ? { ...common, past: [...this.past] } : { ...common, wanted, past: [] };
  }

  pendingIn(source: Source | undefined): SuiteJourney[] {
    return [...this.pending.values()].filter((journey) => !source || sourceKey(journey) === sourceKey(source));
  }

  /** A run of the whole suite learns of its journeys as it goes. */
  enrol(test: Met, memory: string): void {
    if (this.request.journeys !== 'all' || this.past.has(test.id) || this.pending.has(test.id)) return;
    this.#sizes.set(sourceKey(test), (this.#sizes.get(sourceKey(test)) ?? 0) + 1);
    this.pending.set(test.id, { ...test, runner: this.context.suite.runner, needs: [], cleanup: [], memory });
    this.request.onTotal?.(1);
  }

  /** A new journey's key holds the size of its file, so its run waits while the file may declare more. */
  report(run: JourneyRun, mayGrow: boolean): void {
    this.pending.delete(run.journey.id);
    this.past.add(run.journey.id);
    this.#unsent.push(run);
    if (!mayGrow || this.request.journeys !== 'all') this.send();
  }

  send(): void {
    for (const { journey, ...run } of this.#unsent.splice(0)) {
      const size = this.#sizes.get(sourceKey(journey));
      const key = size && journey.key !== 'file' ? `${journey.key}/${size}` : journey.key;
      this.sent.push({ ...journey, key });
      this.stopped ||= !this.request.onRun({ ...run, journey: { ...journey, key } });
    }
  }
}
