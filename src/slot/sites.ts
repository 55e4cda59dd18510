// The instrumented sources of a run, and the variants of them that a twin can be built from.
import type { Operands } from '../instrument/observers/operands.js';
import { withSiteOn, withSitesThrowing } from '../instrument/probe-calls.js';
import type { Mutant } from '../model/mutant.js';
import { type HeaderSettings, headerFor } from '../probe/header.cjs';
import { applyEdit } from '../syntax/edit/apply.js';
import type { Variant } from '../twin/builds.js';

/** A place in the instrumented code where one mutant can be switched on. Elsewhere `site` is often just its `id`. */
export interface Site {
  /** The number by which the probes know it. */
  readonly id: number;
  /** The index of its file among the instrumented ones. */
  readonly file: number;
  readonly mutant: Mutant;
  /** Whether the probes can tell if its value differed. */
  readonly comparesValues: boolean;
  /** If so, what they compare. */
  readonly operands?: Operands;
  /** It has no switch, so its mutant is on only in a twin that is built from `forced-on` sources. */
  readonly needsBuild?: boolean;
}

/** A file's instrumented text, with a gap for the header, which differs from slot to slot. */
export interface SwitchedFile {
  readonly path: string;
  readonly code: string;
  /** For each site that has no switch, the instrumented text in which its mutant is always on. */
  readonly forcedOnCode?: Readonly<Record<number, string>>;
  /** The sites that only the build reads, such as the paths of a middleware. Any journey may depend on them. */
  readonly declaredSites?: readonly number[];
  /** The plain text, if the file has mutants. */
  readonly source?: string;
  /** It is a journey or a helper. Those come last, have no header, and so never report that they load. */
  readonly ofSuite?: boolean;
}

export interface InstrumentedFiles {
  readonly files: readonly SwitchedFile[];
  readonly sites: readonly Site[];
  /** Why a mutant could not be instrumented, by its id. */
  readonly unplaced: ReadonlyMap<string, string>;
}

export type Sources =
  /** Every mutant behind its switch. */
  | { readonly kind: 'switched' }
  /** One mutant on wherever its code goes: for a build, or a realm that cannot be switched. */
  | { readonly kind: 'forced-on'; readonly site: number }
  /** These sites throw, so that a realm with no probe gives itself away. `loadChecks` only report that they load. */
  | { readonly kind: 'throwing'; readonly sites: readonly number[]; readonly loadChecks: readonly SwitchedFile[] }
  /** The project's own files, with one mutant written in and no probe. */
  | { readonly kind: 'written'; readonly mutant: Mutant }
  /** The project's own files, some of them replaced by these texts. */
  | ({ readonly kind: 'plain' } & Variant);

export const plainSources: Sources = { kind: 'plain', key: 'plain', texts: new Map() };

export const headerGap = '__waylayHeader();';

export function keyOf(sources: Sources): string {
  if (sources.kind === 'plain') return sources.key;
  if (sources.kind === 'written') return `written ${sources.mutant.id}`;
  if (sources.kind === 'throwing') return `throwing ${sources.sites} ${sources.loadChecks.length}`;
  return sources.kind === 'forced-on' ? `forced-on ${sources.site}` : 'switched';
}

export function variantOf(sources: Sources, switched: readonly SwitchedFile[], header: HeaderSettings): Variant {
  if (sources.kind === 'plain') return sources;
  if (sources.kind === 'written') {
    const { mutant } = sources;
    const source = switched.find(({ path }) => path === mutant.file)?.source as string;
    return { key: keyOf(sources), texts: new Map([[mutant.file, applyEdit(source, mutant)]]) };
  }
  const files = sources.kind === 'throwing' ? [...switched, ...sources.loadChecks] : switched;
  const texts = files.map((file, index) => {
    const withHeader = rewrite(file, sources).replace(headerGap, () => headerFor(index, header));
    return [file.path, withHeader] as const;
  });
  return { key: keyOf(sources), texts: new Map(texts) };
}

function rewrite({ code, forcedOnCode }: SwitchedFile, sources: Sources): string {
  if (sources.kind === 'forced-on') return forcedOnCode?.[sources.site] ?? withSiteOn(code, sources.site);
  return sources.kind === 'throwing' ? withSitesThrowing(code, new Set(sources.sites)) : code;
}
