// Compares what the journeys could have seen on the base and on the change, whether they assert it or not.
import { WaylayError } from '../base/errors.js';
import { withEngine } from '../engine/engine.js';
import type { EngineContext } from '../engine/sandbox.js';
import { changeKey } from '../model/difference.js';
import { compareAll } from '../recording/compare.js';
import { type Finding, needsRepeating } from '../recording/findings.js';
import type { Recording, Recordings } from '../recording/recording.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import type { ChangesSeen } from './evidence.js';
import { keepingPhase, limitOnOtherApp, type SuiteResults } from './suite-results.js';

export interface Side {
  /** For running the change's journeys on this side's app. */
  readonly options: EngineContext;
  /** Their first run there, which was recorded passively. */
  readonly first: SuiteResults;
}

const mostDifferences = 5000;

export async function changesSeen(base: Side, change: Side, refactor: boolean): Promise<ChangesSeen> {
  const onBase = new Map(base.first.results.map(({ journey, status }) => [journey.id, status]));
  const passing = change.first.results.flatMap(({ journey, status }) => (status === 'passed' ? journey : []));
  const comparable = passing.filter(({ id }) => /^(?:passed|failed)$/.test(onBase.get(id) ?? ''));
  const [before = new Map(), after = new Map()] = [base.first.recordings, change.first.recordings];

  // A first run costs nothing, and clears most journeys. The others are recorded again with more care.
  const unlike = new Set(compareAll([before], [after]).map(({ difference }) => difference.journey));
  const isCleared = (id: string): boolean =>
    !unlike.has(id) && [before, after].every((one) => one.has(id) && !(refactor && hasGaps(one.get(id) as Recording)));
  const last = comparable.findLastIndex(({ id }) => !isCleared(id));
  const suite = change.first.results.map(({ journey }) => journey);
  const again = withSetupAndTeardown(suite, comparable.slice(0, last + 1));
  const { findings, recorded } = await settle(base, change, again, refactor);

  const isCompared = (id: string): boolean => {
    const recording = recorded.get(id) ?? (isCleared(id) ? after.get(id) : undefined);
    return Boolean(recording?.steps.length && !recording.truncated);
  };
  const compared = new Set(comparable.flatMap(({ id }) => (isCompared(id) ? id : [])));
  const differences = findings.map(({ difference }) => difference);
  return {
    compared: compared.size,
    uncompared: passing.flatMap(({ id }) => (compared.has(id) ? [] : id)),
    total: new Set(differences.map(changeKey)).size,
    differences: differences.slice(0, mostDifferences),
  };
}

/** A passive recording does not wait for a page, nor read it at every action, so it may have missed a difference. */
function hasGaps({ steps, hasRows }: Recording): boolean {
  return hasRows === false || steps.some(({ visits, pages }) => visits.length + pages.length > 0);
}

/** `recorded` are those of the change's recordings that have their like on the base. */
async function settle(
  base: Side,
  change: Side,
  journeys: Journeys,
  refactor: boolean,
): Promise<{ findings: Finding[]; recorded: Recordings }> {
  const [before, after]: [Recordings[], Recordings[]] = [[], []];
  if (journeys.length === 0) return { findings: [], recorded: new Map() };
  const findings = (): Finding[] => compareAll(before, after).filter(({ doubt }) => doubt !== 'unproven');
  const request = { journeys, record: 'patient', limitMs: limitOnOtherApp(change.first) } as const;

  /** Records twice, or once if that leaves no difference. */
  async function record({ options }: Side, into: Recordings[]): Promise<void> {
    await withEngine(keepingPhase(options), { startup: change.first.startup }, async (engine) => {
      for (let round = 0; round < 2; round++) {
        const { recordings, startFailure } = await engine.run(request);
        if (recordings && !startFailure) into.push(recordings);
        if (startFailure || (after.length > 0 && findings().length === 0)) return;
      }
    }).catch((error) => {
      // The journeys are then reported as not compared, and the rest of the evidence stands.
      if (!(error instanceof WaylayError) && error !== options.signal.reason) throw error;
    });
  }

  change.options.onProgress({
    kind: 'phase',
    message: 'Comparing what the journeys see on the base and on the change',
  });
  await record(base, before);
  if (before.length > 1) await record(change, after);
  // Another build of the base, later in time, shows what varies with the build or the clock.
  const isDoubted = (one: Finding): boolean => refactor || one.doubt === 'clock' || needsRepeating(one);
  if (findings().some(isDoubted)) await record(base, before);
  if (findings().some((one) => refactor || needsRepeating(one))) await record(change, after);
  const recorded = [...(after[0] ?? [])].filter(([id]) => before.slice(0, 2).every((one) => one.has(id)));
  return { findings: findings(), recorded: new Map(recorded) };
}
