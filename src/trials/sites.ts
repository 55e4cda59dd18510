// The instrumented sources of a run, and the variants of them that a twin can be built from.
import { instrument } from '../instrument/instrument.js';
import { anyIsOn, isOn } from '../instrument/probe-calls.js';
import { applyEdit } from '../plan/edit/apply.js';
import type { Mutant, PlannedFile } from '../plan/mutant.js';
import { type HeaderSettings, headerFor } from '../probe/header.cjs';
import type { Variant } from '../twin/twin.js';

/** A mutant with its switch. */
export interface Site {
  readonly site: number;
  /** The index of its file among the instrumented ones. */
  readonly file: number;
  readonly mutant: Mutant;
  /** Whether the probes can tell if its value differed. */
  readonly observed: boolean;
}

/** A file's instrumented text, with a gap for the header, which differs from slot to slot. */
export interface SwitchedFile {
  readonly path: string;
  readonly code: string;
  /** The plain text, if the file has mutants. */
  readonly source?: string;
  /** It is a journey or a helper. Those come last, have no header, and so never report that they load. */
  readonly ofSuite?: boolean;
}

export interface Switched {
  readonly files: readonly SwitchedFile[];
  readonly sites: readonly Site[];
  readonly unplaced: ReadonlyMap<string, string>;
}

export type Sources =
  /** Every mutant behind its switch. */
  | { readonly kind: 'switched' }
  /** One mutant on wherever its code goes: for a build, or a realm that cannot be switched. */
  | { readonly kind: 'baked'; readonly site: number }
  /** These sites throw, so that a realm with no probe gives itself away. `witnesses` only report that they load. */
  | { readonly kind: 'tripwire'; readonly sites: readonly number[]; readonly witnesses: readonly SwitchedFile[] }
  /** The project's own files, with one mutant written in and no probe. */
  | { readonly kind: 'written'; readonly mutant: Mutant }
  /** The project's own files, with these texts over them. */
  | ({ readonly kind: 'plain' } & Variant);

export const plainSources: Sources = { kind: 'plain', key: 'plain', texts: new Map() };

const headerGap = '__waylayHeader();';

export function switchFiles(planned: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[]): Switched {
  const sites: Site[] = [];
  const unplaced = new Map<string, string>();
  let count = 0;
  const files = planned.map(({ path, source, mutants }, file) => {
    const numbered = mutants.map((mutant) => ({ site: count++, mutant }));
    const result = instrument({ path, source }, numbered, headerGap);
    const refused = new Map(result.unplaced.map(({ site, reason }) => [site, reason]));
    for (const { site, mutant } of numbered) {
      const reason = refused.get(site);
      if (reason) unplaced.set(mutant.id, reason);
      else sites.push({ site, file, mutant, observed: result.observed.includes(site) });
    }
    return { path, code: result.code, source: mutants.length > 0 ? source : undefined };
  });
  return { files, sites, unplaced };
}

export function keyOf(sources: Sources): string {
  if (sources.kind === 'plain') return sources.key;
  if (sources.kind === 'written') return `written ${sources.mutant.id}`;
  if (sources.kind === 'tripwire') return `tripwire ${sources.sites} ${sources.witnesses.length}`;
  return sources.kind === 'baked' ? `baked ${sources.site}` : 'switched';
}

export function variantOf(sources: Sources, switched: readonly SwitchedFile[], header: HeaderSettings): Variant {
  if (sources.kind === 'plain') return sources;
  if (sources.kind === 'written') {
    const { mutant } = sources;
    const source = switched.find(({ path }) => path === mutant.file)?.source as string;
    return { key: keyOf(sources), texts: new Map([[mutant.file, applyEdit(source, mutant)]]) };
  }
  const files = sources.kind === 'tripwire' ? [...switched, ...sources.witnesses] : switched;
  const texts = files.map(({ path, code }, file) => {
    const withHeader = rewrite(code, sources).replace(headerGap, () => headerFor(file, header));
    return [path, withHeader] as const;
  });
  return { key: keyOf(sources), texts: new Map(texts) };
}

function rewrite(code: string, sources: Sources): string {
  if (sources.kind === 'baked') return code.replaceAll(isOn(sources.site), (call) => `(${call},[].length<1)`);
  if (sources.kind !== 'tripwire') return code;
  const wired = new Set(sources.sites);
  return code.replaceAll(anyIsOn, (call, site) =>
    wired.has(Number(site)) ? `(${call},(()=>{throw "waylay"})())` : call,
  );
}
