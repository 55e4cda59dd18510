// Writes a file's mutants into it, each behind a switch, with every original line left on its own line number.
import MagicString from 'magic-string';
import type { Mutant } from '../plan/mutant.js';
import { parseSource } from '../plan/parse.js';
import { checkerViews, type Disturbance } from './checker-view.js';
import { addHeader } from './header.js';
import { observerWraps } from './observers/observation.js';
import { observerOf } from './observers/observe.js';
import { place } from './placement.js';
import { standsInJsx } from './places/expression.js';
import { joinsPrevious, unterminated } from './semicolons.js';
import { lineage, type Spot } from './spot.js';
import { switchAt } from './switches.js';
import { applyWraps, semicolonAfter, type Wrap } from './wraps.js';

export interface Site {
  /** The number by which the probe knows the mutant. */
  readonly site: number;
  readonly mutant: Pick<Mutant, 'range' | 'replacement'>;
}

export interface Instrumented {
  readonly code: string;
  readonly unplaced: { site: number; reason: string }[];
  /** Sites that tell the probe whenever their mutant could have made a difference. Any other differs on every hit. */
  readonly observed: number[];
}

/** `header` is one line of statements, to run before the file's own code. Throws `UnreadableSource`. */
export function instrument(
  file: { readonly path: string; readonly source: string },
  sites: readonly Site[],
  header: string,
): Instrumented {
  const parsed = parseSource(file.path, file.source);
  const unplaced: Instrumented['unplaced'] = [];
  const observed: number[] = [];
  const wraps: Wrap[] = [];
  const disturbances: Disturbance[] = [];
  const observe = observerOf(file.source);
  for (const { site, mutant } of sites) {
    const found = place(parsed, mutant);
    if (found.kind === 'unplaced') {
      unplaced.push({ site, reason: found.reason });
      continue;
    }
    const { kind, script, spot, mutated } = found;
    wraps.push(switchAt(found, site));
    if (kind === 'expression') disturbances.push({ script, spot, value: mutated.nodes[0] });
    if (kind === 'item' && spot.parent) disturbances.push({ script, spot: spot.parent });

    const observation = observe(found);
    const observer = observation && observerWraps(parsed, observation, site);
    if (!observer) continue;
    wraps.push(...observer);
    disturbances.push({ script, spot: observation.spot });
    observed.push(site);
  }
  const views = checkerViews(parsed, disturbances);
  const bracketed = new Map([...disturbances, ...views].map(({ spot }) => [spot.node, spot]));
  const punctuation = [...bracketed.values()].flatMap((spot) => punctuate(file.source, spot));

  const code = new MagicString(file.source);
  const semicolons = addHeader(code, parsed, header);
  applyWraps(code, [...wraps, ...views.map(({ wrap }) => wrap), ...punctuation, ...semicolons]);
  return { code: code.toString(), unplaced, observed };
}

/** What an expression needs round it once it is in brackets: braces in JSX, and any semicolons that were left out. */
function punctuate(source: string, spot: Spot): Wrap[] {
  const { node } = spot;
  if (standsInJsx(spot)) return [{ node, layer: 'braces', open: '{', close: '}' }];
  const above = lineage(spot);
  const ended = unterminated(
    source,
    above.map((step) => step.node),
  ).filter(({ end }) => end === node.end);
  const opened = above.find((step) => step.node.type === 'ExpressionStatement' && step.node.start === node.start);
  const parted: Wrap[] =
    opened && joinsPrevious(source, opened, '(') ? [{ node: opened.node, layer: 'parting', open: ';', close: '' }] : [];
  return [...ended.map(semicolonAfter), ...parted];
}
