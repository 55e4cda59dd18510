// Walks a file once, and asks every operator what it would break on the wanted lines.
import { isExpression, type Node } from '@babel/types';
import { operators } from '../../operators/index.js';
import { holdsNoCode } from './code/inert.js';
import { countWhile, Lines, rangeOf } from './code/lines.js';
import { isCall, isMember } from './code/syntax.js';
import { Tokens } from './code/tokens.js';
import { editOf, focusOf } from './edit/edit.js';
import { Ids } from './ids.js';
import type { Mutant } from './mutant.js';
import type { Break, Range, Sites, Tier } from './operator.js';
import type { ParsedSource } from './parse.js';
import { type NodePath, traverse } from './traverse.js';

/** A mutant that has yet to pass the rules, the ranking and the build. */
export interface Candidate extends Pick<Break, 'site' | 'premise'> {
  readonly mutant: Mutant;
  readonly tier: Tier;
  /** The code that the break is about. */
  readonly focus: Range;
}

type Finder = (path: NodePath, source: string) => Iterable<Break>;

/** `lines` ascends. */
export function findCandidates(parsed: ParsedSource, lines: readonly number[], using = operators): Candidate[] {
  const { path: file, source } = parsed;
  const [tokens, positions, wanted] = [new Tokens(parsed), new Lines(source), new Set(lines)];
  const ids = new Ids(file, tokens);
  const candidates: Candidate[] = [];

  const consider = (operator: string, tier: Tier, found: Break): void => {
    const id = ids.next(operator, found);
    const [first, last] = rangeOf(found.site.node).map((offset) => positions.lineAt(offset)) as [number, number];
    if (first === last && !wanted.has(first) && !found.site.node.extra?.parenthesized) return;
    const { range, replacement } = editOf(found, tokens);
    const location = { start: positions.positionAt(range[0]), end: positions.positionAt(range[1]) };
    const original = tokens.text(range);
    if (!wanted.has(location.start.line) || replacement === original) return;
    const { site, description, premise } = found;
    const mutant = { id, file, location, range, operator, description, original, replacement };
    candidates.push({ mutant, site, premise, focus: focusOf(found, tokens), tier: found.tier ?? tier });
  };

  const holdsWanted = ({ node }: NodePath): boolean => {
    const [first, last] = rangeOf(node).map((offset) => positions.lineAt(offset)) as [number, number];
    return (lines[countWhile(lines, (line) => line < first)] ?? Number.POSITIVE_INFINITY) <= last;
  };
  const trails = new Set<string>();
  for (const { ast } of parsed.scripts) {
    traverse(ast, { enter: (path) => void (holdsWanted(path) ? trails.add(ids.trail(path)) : path.skip()) });
  }

  const enter = (path: NodePath): void => {
    if (holdsNoCode(path)) {
      path.skip();
      return;
    }
    const kinds = kindsOf(path.node);
    for (const { name, tier, sites } of using) {
      for (const kind of kinds) {
        for (const found of (sites[kind] as Finder | undefined)?.(path, source) ?? []) consider(name, tier, found);
      }
    }
    // Under other names, nothing counts towards the id of a wanted break.
    if (path.isFunction() && !trails.has(ids.trail(path))) path.skip();
  };
  for (const { ast } of parsed.scripts) traverse(ast, { enter });
  return candidates;
}

function kindsOf(node: Node): (keyof Sites)[] {
  if (isCall(node)) return ['Call', 'Expression'];
  if (isMember(node)) return ['Member', 'Expression'];
  return isExpression(node) ? [node.type, 'Expression'] : [node.type];
}
