// Can each check fail? Forces every assertion that a journey runs, and finds those that it does not run.

import { groupBy } from '../base/collections.js';
import { forcedMessage } from '../probe/suite-terms.cjs';
import type { SuiteJourney } from '../runners/runner.js';
import type { JourneyFault } from './audit.js';
import type { AuditedJourneys } from './audited-journeys.js';
import { inBatches, runAlone, runBatch, type SuiteTrial } from './batches.js';
import type { ObservedJourney, Observer } from './observer.js';
import type { Assertion } from './reading/suite-code.js';

type Outcome = 'fails' | 'swallowed' | 'never-ran' | 'unsure';

interface Check extends SuiteTrial<Assertion> {
  outcome?: Outcome;
}

export class Assertions {
  readonly #checks: readonly Check[];
  readonly #byJourney: ReadonlyMap<string, readonly Check[]>;
  readonly #byAssertion: ReadonlyMap<Assertion, readonly Check[]>;

  constructor(
    private readonly observer: Observer,
    private readonly audited: AuditedJourneys,
  ) {
    this.#checks = audited.assertions.flatMap((assertion) => checksOf(assertion, audited));
    this.#byJourney = groupBy(this.#checks, ({ journey }) => journey.id);
    this.#byAssertion = groupBy(this.#checks, ({ on }) => on);
  }

  /** Makes each assertion fail that has not been tried yet, to see whether its journey goes red. */
  async force(): Promise<void> {
    const { observer, audited } = this;
    const open = this.#checks.filter(({ outcome }) => !outcome);
    await observer.engine.each(inBatches(open, observer, audited), async (batch) => {
      const seen = await runBatch(batch, observer);
      for (const check of batch) {
        const run = seen.get(check.journey.id);
        const isPlain = run?.failure?.message.includes(forcedMessage) || (check.on.written && run?.status === 'passed');
        check.outcome = outcomeOf(check.on, isPlain ? run : await runAlone(check, observer));
      }
    });
  }

  /** Whether every assertion of the journey has been put to the test. */
  areChecked(journey: SuiteJourney): boolean {
    const checks = this.#byJourney.get(journey.id) ?? [];
    return this.audited.canRead(journey) && checks.every(({ outcome }) => outcome && outcome !== 'unsure');
  }

  /** How many the journey runs. */
  countOf({ id }: SuiteJourney): number {
    return (this.#byJourney.get(id) ?? []).filter(({ outcome }) => outcome !== 'never-ran').length;
  }

  /** No journey would go red if it failed. */
  isDead(assertion: Assertion): boolean {
    const checks = this.#byAssertion.get(assertion) ?? [];
    return checks.every(({ outcome }) => outcome === 'swallowed' || outcome === 'never-ran');
  }

  findingsOf(journey: SuiteJourney): JourneyFault[] {
    const checks = this.#byJourney.get(journey.id) ?? [];
    const makesNone = this.countOf(journey) === 0;
    const findings = checks.flatMap(({ on, outcome }): JourneyFault[] => {
      const idle = outcome === 'never-ran' && !on.mayRest && (makesNone || !this.#runsElsewhere(on));
      return outcome === 'swallowed' || idle ? [{ kind: outcome, file: on.file, line: on.line, code: on.code }] : [];
    });
    const isBare =
      makesNone && findings.length === 0 && this.audited.canRead(journey) && !this.audited.isSetupJourney(journey);
    return isBare ? [{ kind: 'no-assertion', file: journey.file, line: journey.line }] : findings;
  }

  /** A branch that another journey takes is not dead. */
  #runsElsewhere(assertion: Assertion): boolean {
    if (assertion.written)
      return (this.#byAssertion.get(assertion) ?? []).some(({ outcome }) => outcome !== 'never-ran');
    return this.audited.coverageOf(assertion.site).realms.size > 0;
  }
}

/** One check for each journey that runs the assertion. A journey that enters its function and never gets to it needs no run. */
function checksOf(on: Assertion, audited: AuditedJourneys): Check[] {
  const running = audited.running(on.site);
  const beginning = audited.running(on.owner);
  const [hits, owner] = [audited.coverageOf(on.site), audited.coverageOf(on.owner)];
  // It ran, but only after the journeys that began it had ended: nothing waited for it.
  const beganInJourneys = owner.journeys.size > 0 && owner.files.size === 0 && !owner.hitOutsideJourneys;
  if (beganInJourneys && hits.realms.size > 0 && ![...owner.journeys.keys()].some((id) => hits.journeys.has(id))) {
    return beginning.map((journey) => ({ journey, on, outcome: 'swallowed' }));
  }
  const idle = beginning.filter((journey) => owner.journeys.has(journey.id) && !running.includes(journey));
  return [
    ...running.map((journey) => ({ journey, on })),
    ...idle.map((journey): Check => ({ journey, on, outcome: 'never-ran' })),
  ];
}

/** In a flow the forced failure is a command of its own, which no `optional` of the assertion covers. */
function outcomeOf({ site, written, optional }: Assertion, run: ObservedJourney | undefined): Outcome {
  if (run?.status === 'failed') return optional === 'itself' ? 'swallowed' : 'fails';
  if (run?.status !== 'passed' && run?.status !== 'skipped') return 'unsure';
  if (written) return optional === 'around' ? 'swallowed' : 'never-ran';
  return run.hit.has(site) || run.setUp.has(site) ? 'swallowed' : 'unsure';
}
