// Sets each journey's results on the base beside those on the change, and names the outcome.

import type { Journey } from '../model/journey.js';
import { wholeFile } from '../runners/hosted/protocol.cjs';
import type { ComparedJourney, JourneyChange, Result } from './evidence.js';
import { type JourneyResult, lacksPackage } from './histories.js';
import type { SuiteResults } from './suite-results.js';

type Results = Pick<ComparedJourney, 'before' | 'after' | 'formerlyBefore'>;

export interface Sides {
  readonly change: Pick<SuiteResults, 'results' | 'startFailure'>;
  /** The base's app, with its own journeys and with the change's. */
  readonly own: Pick<SuiteResults, 'results'>;
  readonly overlaid: Pick<SuiteResults, 'results'>;
}

export interface Comparison extends ComparedJourney {
  /** Its id in the base's suite, which differs if its file has moved. */
  readonly formerId?: string;
}

export function compare(sides: Sides, isEdited: (earlier: Journey, later: Journey) => boolean): Comparison[] {
  const { change, own, overlaid } = sides;
  const [onChange, onBase] = [byId(change.results), byId(overlaid.results)];
  const unpaired = new Set(own.results.filter(({ journey }) => !onChange.has(journey.id)));
  const former = byId(own.results);

  function formerOf({ journey }: JourneyResult): JourneyResult | undefined {
    const found = former.get(journey.id) ?? [...unpaired].find((one) => titleOf(one.journey) === titleOf(journey));
    if (found) unpaired.delete(found);
    return found;
  }

  const kept = change.results.map((after): Comparison => {
    const earlier = formerOf(after);
    const results = {
      before: plain(onBase.get(after.journey.id)),
      after: plain(after),
      formerlyBefore: plain(earlier),
    };
    const origin = !earlier ? 'new' : isEdited(earlier.journey, after.journey) ? 'edited' : 'unchanged';
    const formerId = earlier?.journey.id;
    return { ...named(after.journey), finding: findingOf(results), origin, ...results, covers: false, formerId };
  });

  // A twin that does not start fails every journey. A file that does not load fails those in it, under its own name.
  const unloaded = change.results.filter(({ journey, status }) => status !== 'passed' && isWholeFile(journey));
  const lost = [...unpaired].map((earlier): Comparison => {
    const { journey } = earlier;
    const message = change.startFailure ?? unloaded.find((one) => one.journey.file === journey.file)?.failure?.message;
    const after: Result | undefined =
      message === undefined || earlier.status === 'skipped'
        ? undefined
        : { status: 'failed', runs: 2, failure: { how: 'crash', message } };
    const results = { after, formerlyBefore: plain(earlier) };
    return {
      ...named(journey),
      finding: findingOf(results),
      origin: 'unchanged',
      ...results,
      covers: false,
      formerId: journey.id,
    };
  });
  const standsForOthers = (one: Journey) =>
    isWholeFile(one) && lost.some(({ file, after }) => after && file === one.file);
  return [...kept.filter((one) => !standsForOthers(one)), ...lost];
}

export function findingOf({ before, after, formerlyBefore }: Results): JourneyChange {
  const [then, formerly] = [before?.status, formerlyBefore?.status];
  if (!after) return 'removed';
  if (after.status === 'skipped') return formerly === undefined || formerly === 'skipped' ? 'skipped' : 'newly-skipped';
  if (after.status === 'flaky' || after.status === 'infrastructure') return after.status;
  const isOutage = (result?: Result) => result?.status === 'infrastructure' || lacksPackage(result?.failure?.message);

  if (after.status === 'passed') {
    if (isOutage(before)) return 'infrastructure';
    if (then === 'failed') return 'fail-to-pass';
    if (then === 'flaky') return 'flaky';
    return then === 'passed' || formerly === 'passed' ? 'passes' : 'unproven';
  }
  const couldPass = [then, formerly].some((status) => status === 'passed' || status === 'flaky');
  // A journey that the change brings in, or stops skipping, turns the suite red too.
  if (couldPass || formerly === undefined || formerly === 'skipped') return 'new-failure';
  return formerly === 'infrastructure' ? 'infrastructure' : 'known-failure';
}

function byId(results: readonly JourneyResult[]): Map<string, JourneyResult> {
  return new Map(results.map((result) => [result.journey.id, result]));
}

function titleOf({ project, titlePath }: Journey): string {
  return JSON.stringify([project, titlePath]);
}

function isWholeFile(journey: Journey): boolean {
  return journey.id === wholeFile(journey).id;
}

function named({ id, runner, project, file, line, titlePath, tags }: Journey): Journey {
  return { id, runner, project, file, line, titlePath, tags };
}

export function plain(result: JourneyResult | undefined): Result | undefined {
  return result && { status: result.status, runs: result.runs, failure: result.failure };
}
