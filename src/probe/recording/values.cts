// Notes the values that a site's operands have. It is also sent to the browser as text, so it may use nothing from this module.
import type { Probe } from '../events.cjs';
import type { RecordingEvent } from './events.cjs';

/** It reports up to `most` values of each operand. */
export function valueNoter(emit: (event: RecordingEvent) => void, most: number): NonNullable<Probe['saw']> {
  const [mostOperands, mostLooks, longestText] = [8, 20_000, 60];
  const sites: { looks: number; operands: Set<unknown>[] }[] = [];
  const { stringify } = JSON;

  /** An object is not looked into, since that could run the app's code. */
  function describe(value: unknown): string {
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'string') return typeof value === 'object' && value ? 'an object' : String(value);
    return stringify(value.length > longestText ? `${value.slice(0, longestText)}…` : value);
  }

  return (site, kept) => {
    const seen = sites[site] ?? { looks: 0, operands: [] };
    sites[site] = seen;
    // A tight loop must not be slowed for long.
    if (++seen.looks > mostLooks) return;
    const values: [number, string][] = [];
    for (let index = 0; index < mostOperands; index++) {
      const known = seen.operands[index] ?? new Set();
      seen.operands[index] = known;
      const value = index in kept && known.size < most ? describe(kept[index]) : undefined;
      if (value !== undefined && known.size < known.add(value).size) values.push([index, value]);
    }
    if (values.length > 0) emit({ kind: 'recording', what: 'values', site, values });
  };
}
