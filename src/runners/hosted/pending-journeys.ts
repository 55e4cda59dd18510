// The journeys of one request: which are still to run, and which have been reported.

import type { JourneyRun, RunnerContext, RunRequest, SuiteJourney } from '../runner.js';
import { inSkippableFiles } from '../skippable.js';
import { type DeclaredTest, type HostRequest, type Source, sourceKey, wholeFile } from './protocol.cjs';

export class PendingJourneys {
  /** The caller has said that no more journeys need run. */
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
    for (const journey of request.skippable ? inSkippableFiles(request.skippable) : [])
      this.past.add(journey.id).add(wholeFile(journey).id);
  }

  /** The request for the journeys that are still to run. */
  get hostRequest(): HostRequest {
    const { journeys, repeatTimeout, parallel } = this.request;
    const wanted = [...this.pending.values()].map(({ id, file, project, key }) => ({ id, file, project, key }));
    const common = { dir: this.context.dir, nth: this.context.suite.nth, repeated: repeatTimeout?.journey };
    return journeys === 'all'
      ? { ...common, past: [...this.past], maySplit: parallel }
      : { ...common, wanted, past: [] };
  }

  pendingIn(source: Source | undefined): SuiteJourney[] {
    return [...this.pending.values()].filter((journey) => !source || sourceKey(journey) === sourceKey(source));
  }

  /** A run of the whole suite learns of its journeys as it goes. */
  add(test: DeclaredTest, processKey: string): void {
    if (this.request.journeys !== 'all' || this.past.has(test.id) || this.pending.has(test.id)) return;
    this.#sizes.set(sourceKey(test), (this.#sizes.get(sourceKey(test)) ?? 0) + 1);
    this.pending.set(test.id, { ...test, runner: this.context.suite.runner, needs: [], cleanup: [], processKey });
  }

  /** A journey's key holds the number of tests in its file, so the map holds a run back while that number may grow. */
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
