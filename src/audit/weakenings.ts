// Would anyone notice a weaker journey? A suite mutant is noticed when its journey goes red, or loses a kill.
import { runnerNamed } from '../runners/choose.js';
import type { SuiteJourney } from '../runners/runner.js';
import { isGreen } from '../slot/attempt.js';
import type { Site } from '../slot/sites.js';
import type { Notice } from './audit.js';
import type { AuditedJourneys } from './audited-journeys.js';
import { inBatches, runAlone, runBatch, type SuiteTrial } from './batches.js';
import type { Matrix, ObservedFailure } from './matrix.js';
import type { Observer } from './observer.js';
import { type Assertion, isSkip, type SuiteMutant } from './reading/suite-code.js';

interface Trial extends SuiteTrial<SuiteMutant> {
  /** How the journey does with this break alone. Absent until it has been tried. */
  alone?: 'green' | 'red' | 'unsure';
  /** The mutants that the journey fails on even with this break. */
  readonly stillFails: Set<Site>;
}

export class Weakenings {
  readonly noticed = new Map<SuiteMutant, Notice>();
  readonly #trials = new Map<string, Trial[]>();

  constructor(
    private readonly observer: Observer,
    private readonly audited: AuditedJourneys,
    private readonly matrix: Matrix,
    readonly mutants: readonly SuiteMutant[],
  ) {
    for (const { id } of audited.journeys) this.#trials.set(id, []);
    for (const on of mutants.filter((mutant) => !isSkip(mutant))) {
      for (const journey of audited.running(on.site))
        this.#trials.get(journey.id)?.push({ journey, on, stillFails: new Set() });
    }
  }

  /** The suite mutants that the journey runs, and that nothing has noticed so far. */
  openIn({ id }: SuiteJourney): SuiteMutant[] {
    return this.#open(id).map(({ on }) => on);
  }

  /** Whether every journey that runs it has been seen to stay green. */
  staysGreen(mutant: SuiteMutant): boolean {
    const trials = this.audited.running(mutant.site).flatMap(({ id }) => this.#trials.get(id) ?? []);
    return trials.every(({ on, alone }) => on !== mutant || alone === 'green');
  }

  /** Runs the journeys with each of the chosen breaks, and no mutant on. */
  async lookForRed(chosen: (mutant: SuiteMutant) => boolean): Promise<void> {
    const { observer, audited } = this;
    const trials = audited.journeys.flatMap(({ id }) => this.#open(id)).filter(({ on, alone }) => !alone && chosen(on));
    await observer.engine.each(inBatches(trials, observer, audited), async (planned) => {
      const batch = planned.filter(({ on }) => !this.noticed.has(on));
      const seen = await runBatch(batch, observer);
      for (const trial of batch) if (seen.get(trial.journey.id)?.status === 'passed') trial.alone = 'green';
      // A failure among others may be their doing, so it has to come again where the journey is known to pass.
      await observer.engine.each(
        batch.filter(({ alone }) => !alone),
        (trial) => this.#tryAlone(trial),
      );
    });
  }

  /** Looks for journeys that kill this mutant as they are, and let it through once they are weakened. */
  async lookForLoss(site: Site): Promise<void> {
    const { observer, audited, matrix } = this;
    const trials = matrix.having(site, 'killed', 'failed').flatMap((journey) => {
      const observed = matrix.cell(site, journey) as ObservedFailure;
      return this.#open(journey.id).filter(this.#couldPrevent(observed, journey));
    });
    for (const planned of inBatches(trials, observer, audited)) {
      const batch = planned.filter((trial) => this.#isWorthTrying(trial, site));
      const seen = await runBatch(batch, observer, site);
      for (const { journey, on, stillFails } of batch) {
        const run = seen.get(journey.id);
        if (!run || !isGreen(run)) stillFails.add(site);
        else if (!this.noticed.has(on) && (await matrix.prove(site, journey))) {
          this.noticed.set(on, { how: 'lost-kill', journey: journey.id, mutant: site.mutant.id });
        }
      }
    }
  }

  /** Forgets what was concluded from this journey, which has turned out to be flaky. */
  withdraw({ id }: SuiteJourney): void {
    for (const [mutant, { journey }] of this.noticed) if (journey === id) this.noticed.delete(mutant);
    for (const trial of this.#trials.get(id) ?? []) if (trial.alone === 'red') trial.alone = 'unsure';
  }

  async #tryAlone(trial: Trial): Promise<void> {
    if (this.noticed.has(trial.on)) return;
    const { id } = trial.journey;
    const run = await runAlone(trial, this.observer);
    const isRed = run?.status === 'failed' && !this.observer.engine.history.isFlaky(id);
    trial.alone = isRed ? 'red' : run && isGreen(run) ? 'green' : 'unsure';
    if (isRed) this.noticed.set(trial.on, { how: 'red', journey: id });
  }

  #open(id: string): Trial[] {
    return (this.#trials.get(id) ?? []).filter(({ on }) => !this.noticed.has(on));
  }

  /** A journey that fails with an assertion deleted also fails with it weakened. */
  #isWorthTrying({ journey, on, stillFails }: Trial, site: Site): boolean {
    const isOfSameAssertion = (other: Trial): boolean =>
      on.assertion !== undefined && other.on.assertion === on.assertion;
    const deleted = this.#open(journey.id).find(
      (other) => isOfSameAssertion(other) && other.on.mutant.operator !== 'weaken-matcher',
    );
    const stands = /^(killed|failed)$/.test(this.matrix.cell(site, journey)?.state ?? '');
    return stands && !this.noticed.has(on) && !stillFails.has(site) && !deleted?.stillFails.has(site);
  }

  /** A break can stop a journey from failing only if the journey got that far. A broken assertion has to be the one that failed. */
  #couldPrevent({ failure, hit }: ObservedFailure, journey: SuiteJourney): (trial: Trial) => boolean {
    const cameTo = (site: number): boolean => hit?.has(site) ?? true;
    const { file = '', line = 0 } = failure.step?.place ?? {};
    const holds = ({ file: own, lines }: Assertion, at: number): boolean =>
      own === file && lines[0] <= at && at <= lines[1];
    const blamed = (this.audited.code.files.get(file)?.assertions ?? []).filter(
      (one) => !one.written && holds(one, line),
    );
    // Other runners name the line that called a helper, and not the helper's own.
    const isExact = blamed.length > 0 || (runnerNamed(journey.runner).namesHelperLines && file !== '');
    const isBlamed = (assertion: Assertion): boolean =>
      blamed.some((outer) => assertion.file === file && holds(outer, assertion.line));
    return ({ on: { site, assertion } }) => {
      if (!assertion) return cameTo(site);
      return cameTo(site) && (isExact ? isBlamed(assertion) : failure.how !== 'hang');
    };
  }
}
