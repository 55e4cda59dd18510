// Gathers the values that each site's operands had during an attempt.
import { mostValues, type ValuesEntry } from '../probe/recording/events.cjs';

/** By the index of the operand, in the order in which they were first seen. */
export type OperandValues = Readonly<Record<number, readonly string[]>>;

export class SeenValues {
  readonly bySite = new Map<number, Record<number, string[]>>();

  add({ site, values }: ValuesEntry): void {
    const operands = this.bySite.get(site) ?? {};
    this.bySite.set(site, operands);
    for (const [index, value] of values) {
      const known = operands[index] ?? [];
      if (known.length < mostValues && !known.includes(value)) operands[index] = [...known, value];
    }
  }
}
