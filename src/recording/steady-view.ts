// A view, with what other runs of the same app show to be noise in it.
import { varies } from '../model/difference.js';
import { align } from './align.js';
import type { Fact } from './fact.js';
import { type Masked, mask, shown } from './mask.js';

export class SteadyView {
  /** What the other runs had in place of each fact. Undefined stands for nothing. */
  readonly #samples = new Map<Fact, (string | undefined)[]>();
  /** The kinds of fact of which another run had more. */
  readonly #extraKinds = new Set<string>();
  /** The kinds of fact that another run had in another order. */
  readonly #shuffledKinds = new Set<string>();
  readonly #values: ReadonlySet<string>;

  constructor(
    readonly facts: readonly Fact[],
    others: readonly (readonly Fact[])[],
  ) {
    this.#values = new Set(facts.map(({ kind, value }) => `${kind}\n${value}`));
    for (const other of others) {
      const pairs = align(facts, other);
      for (const [own, sample] of pairs) {
        if (own) this.#samples.set(own, [...this.samplesOf(own), sample?.value]);
        else if (sample) this.#extraKinds.add(sample.kind);
      }
      const moved = pairs.filter(([own, sample]) => own?.value !== sample?.value);
      const gone = new Set(moved.map(([own]) => `${own?.kind}\n${own?.value}`));
      for (const [, sample] of moved)
        if (sample && gone.has(`${sample.kind}\n${sample.value}`)) this.#shuffledKinds.add(sample.kind);
    }
  }

  samplesOf(fact: Fact): (string | undefined)[] {
    return this.#samples.get(fact) ?? [];
  }

  comesAndGoes(fact: Fact): boolean {
    return this.samplesOf(fact).includes(undefined);
  }

  /** Whether a fact from elsewhere could be here in some run, though it is not in this place now. */
  mayHave({ kind, value }: Fact, isUnmatched: boolean): boolean {
    if (this.#shuffledKinds.has(kind) && this.#values.has(`${kind}\n${value}`)) return true;
    return isUnmatched && this.#extraKinds.has(kind);
  }

  masked(fact: Fact): Masked {
    return mask(
      fact.value,
      this.samplesOf(fact).filter((sample) => sample !== undefined),
    );
  }

  /** Such as `list "Orders"`, `listitem`, `text`. */
  pathOf({ parent, path }: Fact): string[] {
    if (!parent) return [...path];
    const name = parent.value && (this.comesAndGoes(parent) ? varies : shown(this.masked(parent)));
    const above = this.pathOf(parent);
    return [...above.slice(0, -1), `${above.at(-1)}${name && ` ${JSON.stringify(name)}`}`, ...path];
  }
}
