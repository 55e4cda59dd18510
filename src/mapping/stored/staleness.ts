// Works out for which journeys a stored map still holds. When in doubt, it holds for none.

import { posix } from 'node:path';
import type { PlannedFile } from '../../model/mutant.js';
import { sourceKindOf } from '../../project/source-kinds.js';
import { UnreadableSource } from '../../syntax/parse.js';
import type { MappedJourney } from '../map.js';
import { isUnmapped } from '../map.js';
import { type Outline, outline } from './outline.js';
import type { FileCoverage, StoredMap } from './stored-map.js';

export interface Present {
  readonly setting: string;
  readonly files: StoredMap['files'];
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
const journeyFileName = /\.(?:spec|test|e2e)\.[cm]?[jt]sx?$/;

export function standingOf(stored: StoredMap, present: Present): Standing {
  const stale = (because: string): Standing => ({ kind: 'stale', because });
  if (stored.setting !== present.setting) return stale('the packages, the config or the environment have changed');
  const paths = [...new Set([...Object.keys(stored.files), ...Object.keys(present.files)])];
  const changed = paths.filter((path) => stored.files[path] !== present.files[path] && !forPeople.test(path));
  // Of a journey that was cut short, the map knows only the beginning.
  const touched = new Set<string | undefined>(stored.journeys.filter(isUnmapped).map(({ journey }) => journey.id));

  for (const path of new Set([...changed, ...present.planned.map((file) => file.path)])) {
    const source = present.appSource(path);
    if (source === undefined) {
      const own = stored.journeys.filter(({ journey }) => journey.file === path);
      if (own.length === 0 && !(journeyFileName.test(path) && !stored.files[path])) return stale(`${path} has changed`);
      const user = own.length > 0 ? userOf(path, stored.journeys, present) : undefined;
      if (user) return stale(`${path} has changed, and ${user} may use it`);
      for (const { journey } of own) touched.add(journey.id);
      continue;
    }
    // A router or a glob may pick a new file up, with no change to any code that a journey ran.
    if (!stored.files[path]) return stale(`${path} is new`);
    const coverage = stored.coverage[path];
    const offsets = present.planned.find((file) => file.path === path)?.mutants.map(({ range }) => range[0]) ?? [];
    const keys = coverage && touchedFunctions(coverage, outlineOf(path, source), offsets);
    if (!coverage || !keys)
      return stale(`${path} has other exports, or code that it runs at load has changed or has a mutant`);
    for (const index of keys.flatMap((key) => coverage.functions[key]?.journeys ?? []))
      touched.add(stored.journeys[index]?.journey.id);
  }
  for (const { journey } of stored.journeys) if (journey.needs.some((id) => touched.has(id))) touched.add(journey.id);
  return { kind: 'usable', untouched: stored.journeys.filter(({ journey }) => !touched.has(journey.id)) };
}

/** A file of journeys may be a helper too. One that names it as a path is taken to load it. */
export function userOf(
  path: string,
  journeys: readonly MappedJourney[],
  { files, appSource, otherSource }: Omit<Present, 'planned'>,
): string | undefined {
  const ofJourneys = new Set(journeys.map(({ journey }) => journey.file));
  const { name, base } = posix.parse(path);
  const mentions = [base, ...["'", '"', '`', '.'].map((end) => `/${name}${end}`)];
  return Object.keys(files)
    .filter((other) => other !== path && (ofJourneys.has(other) || sourceKindOf(other) === 'script'))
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

/** The keys of the stored functions that have changed or hold one of the offsets. Undefined if load-time code does. */
function touchedFunctions(
  coverage: FileCoverage,
  now: Outline | undefined,
  offsets: readonly number[],
): string[] | undefined {
  if (now?.load !== coverage.load) return undefined;
  const hashes = new Map(now.functions.map(({ key, hash }) => [key, hash]));
  const changed = Object.entries(coverage.functions).filter(([key, { hash }]) => hashes.get(key) !== hash);
  // A mutant that starts where a function does encloses that function, and is not in it.
  const holders = offsets.map((at) => now.functions.findLast(({ range: [start, end] }) => start < at && at < end)?.key);
  return holders.includes(undefined) ? undefined : [...changed.map(([key]) => key), ...(holders as string[])];
}
