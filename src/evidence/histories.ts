// The runs of each journey on one app, and the result that they add up to.
import type { JourneyRun, SuiteJourney } from '../runners/runner.js';
import { wentWrong } from '../slot/attempt.js';
import type { Result, Status } from './evidence.js';

export interface JourneyResult extends Result {
  readonly journey: SuiteJourney;
  readonly ms: number;
}

interface History {
  readonly inOrder: [JourneyRun, ...JourneyRun[]];
  /** Without the journeys that passed. */
  readonly apart: JourneyRun[];
}

/** An import failed, for a file or an export that the app lacks. */
const loadFailure =
  /Cannot find module|ERR_MODULE_NOT_FOUND|does not provide an export named|Named export '.*' not found|Failed to (?:resolve import|load url)|TS230[57]/;
/** A missing package is a fault of the installation, and not of the app. */
const missingPackage = /Cannot find (?:package|module) ['"](?:@\w[\w.-]*\/)?\w[\w.-]*['"]/;

export function isLoadFailure(message: string): boolean {
  return loadFailure.test(message) || missingPackage.test(message);
}

export function lacksPackage(message = ''): boolean {
  return missingPackage.test(message);
}

export class Histories {
  readonly #byId = new Map<string, History>();

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  /** Takes in the journeys that have not run before, and says whether there were any. */
  meet(runs: readonly JourneyRun[]): boolean {
    const fresh = runs.filter(({ journey }) => !this.has(journey.id));
    for (const run of fresh) this.#byId.set(run.journey.id, { inOrder: [run], apart: [] });
    return fresh.length > 0;
  }

  add(how: keyof History, runs: readonly JourneyRun[]): void {
    for (const run of runs) this.#byId.get(run.journey.id)?.[how].push(run);
  }

  get journeys(): SuiteJourney[] {
    return this.#where(() => true);
  }

  get troubled(): SuiteJourney[] {
    return this.#where(({ inOrder: [first] }) => wentWrong(first) || first.status === 'blocked');
  }

  get hasCrash(): boolean {
    return [...this.#byId.values()].some(
      ({ inOrder: [{ failure }] }) => failure?.how === 'crash' && !isLoadFailure(failure.message),
    );
  }

  /** Those for which another run in suite order could tell more. */
  unsettled(matters: (journey: SuiteJourney) => boolean): SuiteJourney[] {
    return this.#where((history) => {
      const { inOrder, apart } = history;
      const status = statusOf(history, false);
      if (status === 'infrastructure') return true;
      if (status !== 'failed' && status !== 'blocked') return false;
      return (
        apart.some(passed) || (matters(inOrder[0].journey) && inOrder.filter(failed).length < 2 && status === 'failed')
      );
    });
  }

  get results(): JourneyResult[] {
    let afterFailure = false;
    return [...this.#byId.values()].map((history) => {
      // The message of a run by itself is preferred, since no other journey's crash can have caused it.
      const runs = [...history.inOrder, ...history.apart];
      const status = statusOf(history, afterFailure);
      afterFailure ||= status === 'failed';
      const { journey, ms } = history.inOrder[0];
      const failure = (runs.findLast(failed) ?? runs.findLast(wentWrong))?.failure;
      return { journey, ms, status, runs: runs.length, failure };
    });
  }

  #where(test: (history: History) => boolean): SuiteJourney[] {
    return [...this.#byId.values()].filter(test).map(({ inOrder }) => inOrder[0].journey);
  }
}

const passed = ({ status }: JourneyRun): boolean => status === 'passed';
const failed = ({ status }: JourneyRun): boolean => status === 'failed';

function statusOf({ inOrder, apart }: History, afterFailure: boolean): Status {
  const all = [...inOrder, ...apart];
  const failures = all.filter(failed);
  if (failures.length === 0) {
    if (all.some((run) => passed(run) && run.tries > 1)) return 'flaky';
    if (all.some(passed)) return 'passed';
    return (
      (['skipped', 'blocked'] as const).find((kind) => all.some(({ status }) => status === kind)) ?? 'infrastructure'
    );
  }
  if (inOrder.some(passed)) return 'flaky';
  // One that always passes apart, and never in the suite, fails through what the others leave behind.
  if (apart.some(passed)) return apart.some(failed) ? 'flaky' : afterFailure ? 'blocked' : 'failed';
  if (failures.length === 1) return 'infrastructure';
  return failures.every(({ failure }) => isLoadFailure(failure?.message ?? '')) ? 'unloadable' : 'failed';
}
