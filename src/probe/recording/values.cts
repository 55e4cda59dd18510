// Notes the values that a site's operands have. It is also sent to the browser as text, so it may use nothing from this module.
import type { RecordingEvent } from './events.cjs';

/** `codes` names the operands, and `kept` has the value of each that was evaluated, under the same index. */
export type NoteValues = (site: number, codes: readonly string[], kept: Record<number, unknown>) => void;

export function valueNoter(emit: (event: RecordingEvent) => void): NoteValues {
  const most = { looks: 500, values: 12, length: 60 };
  const sites: { looks: number; values: Set<string> }[] = [];
  const { stringify } = JSON;

  /** An object is not looked into, since that could run the app's code. */
  function describe(value: unknown): string {
    if (typeof value === 'string')
      return stringify(value.length > most.length ? `${value.slice(0, most.length)}…` : value);
    if (typeof value === 'function') return 'a function';
    return typeof value === 'object' && value ? 'an object' : String(value);
  }

  return (site, codes, kept) => {
    const seen = sites[site] ?? { looks: 0, values: new Set<string>() };
    sites[site] = seen;
    if (++seen.looks > most.looks || seen.values.size >= most.values) return;
    const all = codes.flatMap((code, index) => (code && index in kept ? [[code, describe(kept[index])] as const] : []));
    const values = all.filter((pair) => !seen.values.has(`${pair}`));
    for (const pair of values) seen.values.add(`${pair}`);
    if (values.length > 0) emit({ kind: 'recording', what: 'values', site, values });
  };
}
