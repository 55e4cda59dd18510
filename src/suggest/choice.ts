// Which assertion closes which survivor, as far as is known, and the fewest that close the most.
// At first that is only what the recordings predict. Each run that says otherwise corrects it.
import { smallestCover } from '../audit/cover.js';
import { nearerOf, type Reason } from './reasons.js';
import type { Assertion } from './writing/assertions.js';

export interface Candidate extends Assertion {
  readonly key: string;
  /** By mutant id, the id of the journey that is to fail. */
  readonly closes: Map<string, string>;
}

/** An assertion that a survivor's difference suggests, and the id of the journey that showed that. */
export interface Offer {
  readonly assertion: Assertion;
  readonly journey: string;
}

/** How many of a survivor's candidates may fail before it is given up. */
const mostTries = 5;

export class Choice {
  /** By mutant id, what has stood in the way so far. */
  readonly reasons = new Map<string, Reason>();
  readonly #candidates = new Map<string, { readonly candidate: Candidate; rank: number }>();
  /** The keys of candidates that fail without a mutant, and of the others with each mutant that they miss. */
  readonly #refuted = new Set<string>();
  readonly #tries = new Map<string, number>();

  /** The best first. The survivor gets all its tries anew. */
  offer(mutant: string, offers: readonly Offer[]): void {
    this.#tries.delete(mutant);
    for (const [rank, { assertion, journey }] of offers.entries()) {
      const key = JSON.stringify([assertion.file.path, assertion.added]);
      const known = this.#candidates.get(key) ?? { candidate: { ...assertion, key, closes: new Map() }, rank };
      known.rank = Math.min(known.rank, rank);
      this.#candidates.set(key, known);
      if (!known.candidate.closes.has(mutant)) this.credit(known.candidate, mutant, journey);
    }
  }

  explain(mutant: string, reason: Reason): void {
    this.reasons.set(mutant, nearerOf(this.reasons.get(mutant), reason));
  }

  credit({ key, closes }: Candidate, mutant: string, journey: string): void {
    if (!this.#refuted.has(key) && !this.#refuted.has(`${key} ${mutant}`)) closes.set(mutant, journey);
  }

  /** It fails with no mutant on. */
  reject(candidate: Candidate, reason: Reason): void {
    this.#refuted.add(candidate.key);
    for (const mutant of [...candidate.closes.keys()]) this.miss(candidate, mutant, reason);
  }

  miss({ key, closes }: Candidate, mutant: string, reason: Reason = 'passes-with'): void {
    if (!closes.delete(mutant)) return;
    this.#refuted.add(`${key} ${mutant}`);
    this.explain(mutant, reason);
    const tries = (this.#tries.get(mutant) ?? 0) + 1;
    this.#tries.set(mutant, tries);
    if (tries === mostTries) for (const { candidate } of this.#candidates.values()) candidate.closes.delete(mutant);
  }

  best(): Candidate[] {
    const members = [...this.#candidates.values()].flatMap(({ candidate, rank }) =>
      candidate.closes.size > 0 ? { candidate, ms: rank, kills: new Set(candidate.closes.keys()) } : [],
    );
    return smallestCover(members).map(({ candidate }) => candidate);
  }
}
