// Decides whether a journey's failure is the mutant's doing, by repeating it with the mutant on and off.
import { cutShort, type JourneyRun, placeKey, type SuiteJourney } from '../runners/runner.js';
import type { Attempt, AttemptRequest, Start } from './attempt.js';
import { Impasse, type Inquiry } from './inquiry.js';
import { type Proof, proofFor } from './policy.js';
import { costOf, repeatable, restartMs, withNeeds } from './selection.js';

type Journeys = readonly SuiteJourney[];

export type Finding =
  | { readonly kind: 'confirmed'; readonly sequence: Journeys }
  /** It has now passed with the mutant on. */
  | { readonly kind: 'passed' }
  /** It fails with the mutant off too, so these journeys are not enough to judge by. */
  | { readonly kind: 'control-failed' };

/** `sequence` ends with the journey that failed in `first`, an attempt on a fresh twin. */
export async function confirm(
  inquiry: Inquiry,
  sequence: Journeys,
  first: Attempt,
  failed: JourneyRun,
): Promise<Finding> {
  const { suite, sighting, usual, exact } = inquiry.brief;
  const { journey } = failed;
  const confirmation = new Confirmation(inquiry, failed);
  const alone = withNeeds(suite, [journey]);
  const seen = inquiry.sighting(first);

  // The cheap ways come first. Each can confirm a kill, but a miss there may be down to the shortcut.
  const shortcuts: [Journeys, Start][] = [];
  if (!exact && !inquiry.recordOf(journey.id).flaky && seen) {
    const twinIsWell = !first.crash && !first.startFailure && failed.failure?.how !== 'hang';
    const switchable = !inquiry.baked && !sighting.shared && seen.journeys.has(journey.id);
    if (twinIsWell && switchable) shortcuts.push([repeatable(suite, journey), 'warm']);
    if (costOf(usual, sequence) > 1.5 * costOf(usual, alone) + restartMs) shortcuts.push([alone, 'fresh']);
  }
  // Only the first way may count the first failure: each later one stands on its own.
  let failures = seen ? failed.tries : 0;
  for (const [journeys, start] of shortcuts) {
    const finding = await confirmation.repeat(journeys, start, failures);
    if (finding === 'confirmed') return { kind: 'confirmed', sequence: start === 'warm' ? sequence : journeys };
    failures = 0;
  }

  let finding = await confirmation.repeat(sequence, 'fresh', failures);
  if (finding === 'control-failed' && (await confirmation.isFlaky(sequence, 2, 'passed'))) {
    finding = await confirmation.repeat(sequence, 'fresh', 0);
  }
  if (finding === 'unexecuted') {
    throw new Impasse('unseen', 'A journey fails with the mutant on, but no probe saw its line run.');
  }
  if (finding === 'confirmed') return { kind: 'confirmed', sequence };
  if (finding === 'control-failed') return { kind: finding };

  // A server that went down once, and not again, is the machine's doing. Otherwise the journey or the mutant is erratic.
  const explained = first.crash || first.startFailure || inquiry.recordOf(journey.id).flaky || !seen;
  if (explained || (await confirmation.isFlaky(sequence, 20, 'failed'))) return { kind: 'passed' };
  const name = journey.titlePath.join(' › ');
  throw new Impasse('flaky', `"${name}" sometimes fails and sometimes passes with the mutant on.`);
}

class Confirmation {
  readonly #id: string;
  #ways = 0;
  #wasCutShort = false;
  #patience: AttemptRequest['patience'];

  constructor(
    private readonly inquiry: Inquiry,
    failed: JourneyRun,
  ) {
    this.#id = failed.journey.id;
    this.#patience = inquiry.brief.exact ? undefined : patienceFor(inquiry, failed);
  }

  /** Controls come between the first failure and the rest, so that a journey which fails by turns is found out. */
  async repeat(journeys: Journeys, start: Start, failures: number): Promise<Finding['kind'] | 'unexecuted'> {
    const proof = proofFor(this.inquiry.recordOf(this.#id), this.#ways++ > 0);
    if (!(await this.#controlsPass(journeys, start, proof))) return 'control-failed';
    let executed = failures > 0;
    for (let count = Math.min(failures, proof.failures - 1), spare = proof.failures + 3; count < proof.failures; ) {
      const attempt = await this.inquiry.trial(journeys, { start, patience: this.#patience, goesOn: () => true });
      const status = this.#statusIn(attempt);
      const seen = this.inquiry.sighting(attempt) !== undefined;
      if (status === 'passed' || status === 'skipped') return 'passed';
      if (start === 'warm' && (status !== 'failed' || !seen)) return 'passed';
      executed ||= seen;
      // Where an earlier journey now brings the twin down, this one cannot pass either.
      if (status === 'failed' || attempt.crash || attempt.startFailure) count++;
      else if (spare-- === 0) throw new Impasse('flaky', 'The journeys fail in another place each time.');
    }
    return executed ? 'confirmed' : 'unexecuted';
  }

  /** Makes controls, with the suite's own timeouts, until one has the status that would show the journey to flake. */
  async isFlaky(journeys: Journeys, controls: number, telling: 'passed' | 'failed'): Promise<boolean> {
    const hurried = this.#patience !== undefined;
    this.#patience = undefined;
    for (let count = 0; count < controls; count++) {
      const attempt = await this.inquiry.control(journeys, { start: 'fresh' });
      if (this.#statusIn(attempt) !== telling || attempt.crash) continue;
      // A control that was only cut short, and passes given time, has not flaked.
      if (telling === 'failed' || !hurried || count > 0 || !this.#wasCutShort) this.inquiry.flaky.add(this.#id);
      return true;
    }
    return false;
  }

  async #controlsPass(journeys: Journeys, start: Start, { controls, slips }: Proof): Promise<boolean> {
    for (let passes = 0, failures = 0; passes < controls; ) {
      const attempt = await this.inquiry.control(journeys, { start, patience: this.#patience });
      const run = attempt.runs.find(({ journey }) => journey.id === this.#id);
      this.#wasCutShort = run?.failure?.how === 'hang' || run?.failure?.message === cutShort || Boolean(attempt.crash);
      if (run?.status === 'passed') passes++;
      else if (failures++ === slips) return false;
    }
    return true;
  }

  #statusIn({ runs }: Attempt): JourneyRun['status'] | undefined {
    return runs.find(({ journey }) => journey.id === this.#id)?.status;
  }
}

/**
 * The first failure had the suite's own timeouts. The repeats only rule out chance, so they wait a few times as long
 * as the step usually takes, and the controls are held to the same.
 */
function patienceFor({ brief }: Inquiry, { journey, failure, ms, waits }: JourneyRun): AttemptRequest['patience'] {
  const usual = brief.usual.get(journey.id);
  const place = failure?.step?.place;
  const stepMs = place && usual?.waits?.[placeKey(place)];
  const journeyMs = 3 * (usual?.ms ?? ms) + 3000;
  const enoughMs = 2 * (stepMs ?? 0) + 400;
  // A failure that did not come of waiting must be repeated as it was: a mutant may be slow, and yet right.
  const waited = place && stepMs !== undefined && (waits?.[placeKey(place)] ?? ms) > 2 * enoughMs;
  if (!waited && failure?.how !== 'hang') return undefined;
  return {
    journey: journey.id,
    place: waited ? place : undefined,
    ms: enoughMs,
    journeyMs: failure?.how === 'hang' ? journeyMs : journeyMs + ms,
  };
}
