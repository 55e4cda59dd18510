// Writes a file's mutants into it, each behind a switch, with every original line left on its own line number.
import MagicString from 'magic-string';
import type { Mutant } from '../model/mutant.js';
import { type ParsedSource, parseScripts, parseSource } from '../syntax/parse.js';
import { addHeader } from './header.js';
import { addRenderProbes, isSwitch, type ProbedSite } from './markup/probes.js';
import { templateWraps } from './markup/switches.js';
import type { Operands } from './observers/operands.js';
import { place } from './placement.js';
import { dropsMetadata } from './places/decorator.js';
import { isOn } from './probe-calls.js';
import { callsHook } from './react-compiler.js';
import { scriptWraps } from './script-wraps.js';
import { applyWraps, type Wrap } from './wraps.js';

export interface SourceFile {
  readonly path: string;
  readonly source: string;
  /** The React Compiler skips a component in which a site compares values, or switches a call of a hook. */
  readonly usesReactCompiler?: boolean;
}

export interface NumberedEdit {
  /** The number by which the probe knows the mutant. */
  readonly site: number;
  readonly mutant: Pick<Mutant, 'range' | 'replacement'>;
}

export interface Instrumented {
  readonly code: string;
  readonly unplaced: { site: number; reason: string }[];
  /** Sites that compare the original's value with the mutant's. The others cannot, so they are assumed to differ. */
  readonly comparingSites: number[];
  /** For each of those, the operands whose values it reports. */
  readonly operands: Record<number, Operands>;
  /** For each site that has no switch, the code in which its mutant is always on. */
  readonly forcedOnCode: Record<number, string>;
  /** Those of them that have no probe either, since only the build reads their code. */
  readonly declaredSites: number[];
}

/** `header` is one line of statements, to run before the file's own code. Throws `UnreadableSource`. */
export function instrument(file: SourceFile, sites: readonly NumberedEdit[], header: string): Instrumented {
  const parsed = (sites.length > 0 ? parseSource : parseScripts)(file.path, file.source);
  const placed = sites.map(({ site, mutant }) => ({ site, mutant, found: place(parsed, mutant) }));
  const unplaced = placed.flatMap(({ site, found }) =>
    found.kind === 'unplaced' ? [{ site, reason: found.reason }] : [],
  );
  const inCode = placed.flatMap(({ site, mutant, found }) =>
    'script' in found ? [{ site, mutant, place: found }] : [],
  );
  const inMarkup = placed.flatMap(({ site, mutant, found }) =>
    found.kind === 'markup' ? [{ site, mutant, ...found }] : [],
  );
  const declared = placed.filter(({ found }) => found.kind === 'declaration');
  // These run as their file loads, so the header is where their probes go.
  const atLoad = inCode.filter(({ place, mutant }) => dropsMetadata(place, mutant));
  const headerWith = (probed: readonly NumberedEdit[]): string =>
    header + probed.map(({ site }) => `${isOn(site)};`).join('');
  const { usesReactCompiler = false } = file;
  const withHooks = inCode.filter(({ place }) => usesReactCompiler && callsHook(place.cursor.node));
  const switched = inCode.filter((site) => !atLoad.includes(site));

  const { wraps, comparingSites, operands } = scriptWraps(
    parsed,
    switched.filter(({ place }) => !place.script.template),
    usesReactCompiler,
  );
  const inTemplates = templateWraps(switched.filter(({ place }) => place.script.template));
  const code = withEdits(parsed, headerWith(atLoad), [...wraps, ...inTemplates], inMarkup).toString();
  const written = ({ site, mutant }: NumberedEdit, text: MagicString): [number, string] => [
    site,
    text.update(...mutant.range, mutant.replacement).toString(),
  ];
  const forcedOnCode = Object.fromEntries([
    ...[...atLoad, ...withHooks].map((site) => written(site, withEdits(parsed, headerWith([site]), [], []))),
    ...inMarkup.filter((site) => !isSwitch(site)).map((site) => written(site, withEdits(parsed, header, [], [site]))),
    ...declared.map((site) => written(site, withEdits(parsed, header, [], []))),
  ]);
  return { code, unplaced, comparingSites, operands, forcedOnCode, declaredSites: declared.map(({ site }) => site) };
}

function withEdits(
  parsed: ParsedSource,
  header: string,
  wraps: readonly Wrap[],
  probed: readonly ProbedSite[],
): MagicString {
  const code = new MagicString(parsed.source);
  const semicolons = addHeader(code, parsed, header);
  applyWraps(code, [...wraps, ...semicolons]);
  addRenderProbes(code, probed);
  return code;
}
