// Finds what a survivor changed, with as few further attempts as will tell that from noise, timing and earlier state.
import type { Difference } from '../model/difference.js';
import { compareAll } from '../recording/compare.js';
import { type Finding, needsRepeating } from '../recording/findings.js';
import { byTelling } from '../recording/ranking.js';
import type { Recordings } from '../recording/recording.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import { type Attempter, type AttemptRequest, passedRecordings } from '../slot/attempt.js';
import type { Controls } from './controls.js';

/** A trial that passed. */
export interface RecordedTrial {
  readonly request: Omit<AttemptRequest, 'journeys'> & { readonly journeys: Journeys };
  /** Of the journeys from the first that ran the mutant's line onwards. */
  readonly recordings: Recordings;
}

/** How often a difference that patient recordings leave in doubt is put to the test again. */
const extraRounds = 3;

const isFirm = ({ doubt, mayBeMidChange }: Finding): boolean => !doubt && !mayBeMidChange;
const differencesOf = (findings: readonly Finding[]): Difference[] => findings.map(({ difference }) => difference);

export class DifferenceSearch {
  constructor(
    private readonly trial: RecordedTrial,
    private readonly map: Recordings,
    private readonly controls: Controls,
    private readonly attempt: Attempter,
  ) {}

  /** The most telling first. */
  async run(): Promise<Difference[]> {
    const suspects = this.#suspects();
    if (suspects.length === 0) return [];
    const [likeliest, all] = [this.#upTo(suspects.slice(0, 1)), this.#upTo(suspects)];
    const found = await this.#within(likeliest);
    const canBeAsserted = found.some(({ lines }) => lines.length > 0);
    if (canBeAsserted || all.length === likeliest.length) return found;
    const more = await this.#within(all);
    return more.length > 0 ? more : found;
  }

  /** The ids of the journeys that did not go just as they did for the map, the likeliest first. */
  #suspects(): string[] {
    const { recordings } = this.trial;
    const unlike = compareAll([this.map], [recordings]).sort((a, b) => Number(a.isRandom) - Number(b.isRandom));
    const unknown = [...recordings.values()].filter(({ journey, hasRows }) => {
      const mapped = this.map.get(journey);
      return !mapped?.passed || (hasRows && !mapped.hasRows);
    });
    return [...differencesOf(unlike), ...unknown].map(({ journey }) => journey);
  }

  /** The trial's journeys, as far as the last of these. */
  #upTo(ids: readonly string[]): Journeys {
    const { journeys } = this.trial.request;
    const wanted = new Set(ids);
    return withSetupAndTeardown(journeys, journeys.slice(0, journeys.findLastIndex(({ id }) => wanted.has(id)) + 1));
  }

  async #within(journeys: Journeys): Promise<Difference[]> {
    const { limitMs, record: mode = 'passive' } = this.trial.request;
    const trial = only(journeys, this.trial.recordings);
    const controls = await this.controls.atLeast(1, journeys, mode, limitMs);
    const raw = compareAll(controls.slice(0, 1), [trial]);
    if (raw.length === 0) return [];

    // The map's run shows what is noise. But it had other journeys before it, whose state may hide a difference too.
    let found = compareAll(controls.length > 1 ? controls : [...controls, this.map], [trial]);
    const mayBeHidden = raw.some(({ isRandom }) => !isRandom) || [...trial.keys()].some((id) => !this.map.has(id));
    if (controls.length === 1 && mayBeHidden && found.every(({ doubt }) => doubt))
      found = compareAll(await this.controls.atLeast(2, journeys, mode, limitMs), [trial]);

    const firm = found.filter(isFirm);
    const best = firm[0]?.difference;
    const isWorthSettling = ({ difference, doubt, isRandom }: Finding): boolean =>
      best
        ? doubt !== 'unproven' && /^(?:page|address)$/.test(difference.where) && byTelling(difference, best) < 0
        : !(doubt === 'unproven' && isRandom);
    const doubted = differencesOf(found.filter(isWorthSettling));
    if (doubted.length === 0) return differencesOf(firm);
    const settled = await this.#settle(this.#upTo(doubted.map(({ journey }) => journey)));
    return settled[0] && (!best || byTelling(settled[0], best) <= 0) ? settled : differencesOf(firm);
  }

  /** Records patiently, with a control both before and after the trial. No verdict rests on these attempts. */
  async #settle(journeys: Journeys): Promise<Difference[]> {
    const { request } = this.trial;
    const controls = await this.controls.atLeast(1, journeys, 'patient', request.limitMs);
    const trials: Recordings[] = [];
    for (let round = 0; ; round++) {
      const recordings = passedRecordings(await this.attempt({ ...request, journeys, record: 'patient' }));
      trials.push(new Map([...recordings].filter(([id]) => this.trial.recordings.has(id))));
      if (compareAll(controls, trials).length === 0) return [];
      controls.push(await this.controls.make(journeys, 'patient', request.limitMs));
      const found = compareAll(controls, trials).filter(({ doubt }) => doubt !== 'unproven');
      if (round === extraRounds) return differencesOf(found);
      // Only the most telling one is worth more attempts.
      if (!found[0] || !needsRepeating(found[0])) return differencesOf(found.filter((one) => !needsRepeating(one)));
    }
  }
}

function only(journeys: Journeys, recordings: Recordings): Recordings {
  const ids = new Set(journeys.map(({ id }) => id));
  return new Map([...recordings].filter(([id]) => ids.has(id)));
}
