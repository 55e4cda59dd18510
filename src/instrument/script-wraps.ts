import type { Node } from '@babel/types';
import { sourceKindOf } from '../project/source-kinds.js';
import type { ParsedSource } from '../syntax/parse.js';
import { type ChangedExpression, checkerViews } from './checker-view.js';
import { type Cursor, selfAndAncestors } from './cursor.js';
import { observerWraps } from './observers/observation.js';
import { observerOf } from './observers/observe.js';
import { type Operands, operandsOf } from './observers/operands.js';
import { standsInJsx } from './places/expression.js';
import type { PlacedSite } from './places/place.js';
import { callsHook, probeAt } from './react-compiler.js';
import { joinsPrevious, unterminated } from './semicolons.js';
import { switchAt } from './switches.js';
import { semicolonAfter, type Wrap } from './wraps.js';

export function scriptWraps(
  parsed: ParsedSource,
  sites: readonly PlacedSite[],
  usesReactCompiler: boolean,
): { wraps: Wrap[]; comparingSites: number[]; operands: Record<number, Operands> } {
  const comparingSites: number[] = [];
  const operands: Record<number, Operands> = {};
  const wraps: Wrap[] = [];
  const changed: ChangedExpression[] = [];
  const mustAlwaysRun = (node: Node): boolean => usesReactCompiler && callsHook(node);
  const observe = observerOf(parsed.source);
  for (const { site, place: found } of sites) {
    const { kind, script, cursor, mutated } = found;
    wraps.push((mustAlwaysRun(cursor.node) ? probeAt : switchAt)(found, site));
    if (kind === 'expression') changed.push({ script, cursor, value: mutated.nodes[0] });
    if (kind === 'item' && cursor.parent) changed.push({ script, cursor: cursor.parent });

    const observation = usesReactCompiler ? undefined : observe(found);
    const observer = observation && observerWraps(parsed, observation, site);
    if (!observer) continue;
    wraps.push(...observer);
    changed.push({ script, cursor: observation.cursor });
    comparingSites.push(site);
    operands[site] = operandsOf(parsed.source, observation, found);
  }
  const views = checkerViews(parsed, changed).filter(({ cursor }) => !mustAlwaysRun(cursor.node));
  const bracketed = new Map([...changed, ...views].map(({ cursor }) => [cursor.node, cursor]));
  const punctuation = [...bracketed.values()].flatMap((cursor) => punctuate(parsed.source, cursor));
  const all = [...wraps, ...views.map(({ wrap }) => wrap), ...punctuation];
  return { wraps: sourceKindOf(parsed.path) === 'html' ? all.map(withBracesApart) : all, comparingSites, operands };
}

/** A page may pass through a server's template engine, which would take `{{` for its own. */
function withBracesApart(wrap: Wrap): Wrap {
  return { ...wrap, open: wrap.open.replace(/^\{/, ' {').replace(/\{$/, '{ ') };
}

/** What an expression needs round it once it is in brackets: braces in JSX, and any semicolons that were left out. */
function punctuate(source: string, cursor: Cursor): Wrap[] {
  const { node } = cursor;
  if (standsInJsx(cursor)) return [{ node, layer: 'braces', open: '{', close: '}' }];
  const above = selfAndAncestors(cursor);
  const ended = unterminated(
    source,
    above.map((step) => step.node),
  ).filter(({ end }) => end === node.end);
  const opened = above.find((step) => step.node.type === 'ExpressionStatement' && step.node.start === node.start);
  const leading: Wrap[] =
    opened && joinsPrevious(source, opened, '(')
      ? [{ node: opened.node, layer: 'leading-semicolon', open: ';', close: '' }]
      : [];
  return [...ended.map(semicolonAfter), ...leading];
}
