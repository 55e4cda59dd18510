// Works out which journeys a stored map still speaks for. When in doubt, it speaks for none.
import { posix } from 'node:path';
import type { PlannedFile } from '../plan/mutant.js';
import { UnreadableSource } from '../plan/parse.js';
import { isLost } from '../trials/lost.js';
import type { MappedJourney } from '../trials/map.js';
import type { Atlas, Chart } from './atlas.js';
import { type Outline, outline } from './outline.js';

export interface Present {
  readonly setting: string;
  readonly files: Atlas['files'];
  readonly planned: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[];
  /** The text of a file, if it is one of the app's sources. */
  appSource(path: string): string | undefined;
  /** The text of any other file. */
  otherSource(path: string): string;
}

export type Standing =
  /** The journeys that enter no function which has changed or has a mutant, and have not changed themselves. */
  | { readonly kind: 'usable'; readonly untouched: readonly MappedJourney[] }
  | { readonly kind: 'stale'; readonly because: string };

const forPeople = /(?:^|\/)(?:(?:readme|changelog|licen[cs]e|contributing)(?:\.(?:md|txt))?$|\.github\/)/i;
const journeyName = /\.(?:spec|test|e2e)\.[cm]?[jt]sx?$/;
const scriptName = /\.[cm]?[jt]sx?$/;
const noChart: Chart = { load: outline('empty.js', '').load, imports: {}, functions: {} };

export function standingOf(atlas: Atlas, present: Present): Standing {
  const stale = (because: string): Standing => ({ kind: 'stale', because });
  if (atlas.setting !== present.setting) return stale('the packages, the config or the environment have changed');
  const paths = [...new Set([...Object.keys(atlas.files), ...Object.keys(present.files)])];
  const changed = paths.filter((path) => atlas.files[path] !== present.files[path] && !forPeople.test(path));
  // Of a journey that was cut short, the map knows only the beginning.
  const touched = new Set<string | undefined>(atlas.journeys.filter(isLost).map(({ journey }) => journey.id));

  for (const path of new Set([...changed, ...present.planned.map((file) => file.path)])) {
    const source = present.appSource(path);
    if (source === undefined) {
      const own = atlas.journeys.filter(({ journey }) => journey.file === path);
      if (own.length === 0 && !(journeyName.test(path) && !atlas.files[path])) return stale(`${path} has changed`);
      const user = own.length > 0 ? userOf(path, atlas, present) : undefined;
      if (user) return stale(`${path} has changed, and ${user} may use it`);
      for (const { journey } of own) touched.add(journey.id);
      continue;
    }
    const chart = atlas.files[path] ? atlas.charts[path] : noChart;
    const offsets = present.planned.find((file) => file.path === path)?.mutants.map(({ range }) => range[0]) ?? [];
    const keys = chart && touchedFunctions(chart, outlineOf(path, source), offsets);
    if (!chart || !keys) return stale(`code that ${path} runs at load has changed, or has a mutant`);
    for (const index of keys.flatMap((key) => chart.functions[key]?.journeys ?? []))
      touched.add(atlas.journeys[index]?.journey.id);
  }
  for (const { journey } of atlas.journeys) if (journey.needs.some((id) => touched.has(id))) touched.add(journey.id);
  return { kind: 'usable', untouched: atlas.journeys.filter(({ journey }) => !touched.has(journey.id)) };
}

/** A file of journeys may be a helper too. One that names it as a path is taken to load it. */
function userOf(path: string, atlas: Atlas, { files, appSource, otherSource }: Present): string | undefined {
  const ofJourneys = new Set(atlas.journeys.map(({ journey }) => journey.file));
  const { name, base } = posix.parse(path);
  const mentions = [base, ...["'", '"', '`', '.'].map((end) => `/${name}${end}`)];
  return Object.keys(files)
    .filter((other) => other !== path && (ofJourneys.has(other) || scriptName.test(other)))
    .filter((other) => appSource(other) === undefined)
    .find((other) => {
      const text = otherSource(other);
      return mentions.some((mention) => text.includes(mention));
    });
}

function outlineOf(path: string, source: string): Outline | undefined {
  try {
    return outline(path, source);
  } catch (error) {
    if (error instanceof UnreadableSource) return undefined;
    throw error;
  }
}

/** The keys of the charted functions that have changed or hold one of the offsets. Undefined if load-time code does. */
function touchedFunctions(chart: Chart, now: Outline | undefined, offsets: readonly number[]): string[] | undefined {
  if (now?.load !== chart.load) return undefined;
  if (Object.entries(chart.imports).some(([name, meaning]) => (now.imports[name] ?? meaning) !== meaning))
    return undefined;
  const hashes = new Map(now.functions.map(({ key, hash }) => [key, hash]));
  const changed = Object.entries(chart.functions).filter(([key, { hash }]) => hashes.get(key) !== hash);
  // A mutant that starts where a function does is round that function, not in it.
  const holders = offsets.map((at) => now.functions.findLast(({ range: [start, end] }) => start < at && at < end)?.key);
  return holders.includes(undefined) ? undefined : [...changed.map(([key]) => key), ...(holders as string[])];
}
