// Can each check fail? Forces every assertion that a journey runs, and finds those that it does not run.
import { forcedMessage } from '../probe/suite-terms.cjs';
import { groupBy } from '../report/tally.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Finding } from './audit.js';
import type { Cast } from './cast.js';
import type { Lab } from './lab.js';
import type { Seen } from './look.js';
import type { Assertion } from './reading/suite-code.js';
import { inRounds, play, playAlone, type Turn } from './rounds.js';

type Outcome = 'fails' | 'swallowed' | 'never-ran' | 'unsure';

interface Check extends Turn<Assertion> {
  outcome?: Outcome;
}

export class Assertions {
  readonly #checks: readonly Check[];
  readonly #byJourney: ReadonlyMap<string, readonly Check[]>;
  readonly #byAssertion: ReadonlyMap<Assertion, readonly Check[]>;

  constructor(
    private readonly lab: Lab,
    private readonly cast: Cast,
  ) {
    this.#checks = cast.assertions.flatMap((assertion) => checksOf(assertion, cast));
    this.#byJourney = groupBy(this.#checks, ({ journey }) => journey.id);
    this.#byAssertion = groupBy(this.#checks, ({ on }) => on);
  }

  /** Takes up where it left off. */
  async force(): Promise<void> {
    const { lab, cast } = this;
    const open = this.#checks.filter(({ outcome }) => !outcome);
    await lab.slots.each(inRounds(open, lab, cast), async (round) => {
      const seen = await play(round, lab);
      for (const check of round) {
        const run = seen.get(check.journey.id);
        const isPlain = run?.failure?.message.includes(forcedMessage) || (check.on.written && run?.status === 'passed');
        check.outcome = outcomeOf(check.on, isPlain ? run : await playAlone(check, lab));
      }
    });
  }

  /** Whether every assertion of the journey has been put to the test. */
  areChecked(journey: SuiteJourney): boolean {
    const checks = this.#byJourney.get(journey.id) ?? [];
    return this.cast.canRead(journey) && checks.every(({ outcome }) => outcome && outcome !== 'unsure');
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

  findingsOf(journey: SuiteJourney): Finding[] {
    const checks = this.#byJourney.get(journey.id) ?? [];
    const makesNone = this.countOf(journey) === 0;
    const findings = checks.flatMap(({ on, outcome }): Finding[] => {
      const idle = outcome === 'never-ran' && !on.mayRest && (makesNone || !this.#runsElsewhere(on));
      return outcome === 'swallowed' || idle ? [{ kind: outcome, file: on.file, line: on.line, code: on.code }] : [];
    });
    const isBare = makesNone && findings.length === 0 && this.cast.canRead(journey) && !this.cast.isStagehand(journey);
    return isBare ? [{ kind: 'no-assertion', file: journey.file, line: journey.line }] : findings;
  }

  /** A branch that another journey takes is not dead. */
  #runsElsewhere(assertion: Assertion): boolean {
    if (assertion.written)
      return (this.#byAssertion.get(assertion) ?? []).some(({ outcome }) => outcome !== 'never-ran');
    return this.cast.sightingOf(assertion.site).realms.size > 0;
  }
}

/** One for each journey that runs the assertion, or begins the function that it is in. The map settles the latter. */
function checksOf(on: Assertion, cast: Cast): Check[] {
  const running = cast.running(on.site);
  const beginning = cast.running(on.owner);
  const [hits, owner] = [cast.sightingOf(on.site), cast.sightingOf(on.owner)];
  // It ran, but only after the journeys that began it had ended: nothing waited for it.
  const beganInJourneys = owner.journeys.size > 0 && owner.files.size === 0 && !owner.shared;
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
function outcomeOf({ site, written, optional }: Assertion, run: Seen | undefined): Outcome {
  if (run?.status === 'failed') return optional === 'itself' ? 'swallowed' : 'fails';
  if (run?.status !== 'passed' && run?.status !== 'skipped') return 'unsure';
  if (written) return optional === 'around' ? 'swallowed' : 'never-ran';
  return run.hit.has(site) || run.setUp.has(site) ? 'swallowed' : 'unsure';
}
