// Gathers the values that each site's operands had during an attempt.
import type { ValuesEntry } from '../probe/recording/events.cjs';

/** The code of each operand, and its values in the order in which they were first seen. */
export type OperandValues = readonly { readonly code: string; readonly values: readonly string[] }[];

/** One more than reports show, so that they can say that there were others. */
const mostValues = 7;

export class SeenValues {
  readonly bySite = new Map<number, { code: string; values: string[] }[]>();

  add({ site, values }: ValuesEntry): void {
    const operands = this.bySite.get(site) ?? [];
    this.bySite.set(site, operands);
    for (const [code, value] of values) {
      const known = operands.find((operand) => operand.code === code)?.values;
      if (!known) operands.push({ code, values: [value] });
      else if (known.length < mostValues && !known.includes(value)) known.push(value);
    }
  }
}
