// Walks a file once, and asks every operator what it would break on the wanted lines.

import { operators } from '../../operators/index.js';
import type { Mutant } from '../model/mutant.js';
import { codeWithin, holdsNoCode } from '../syntax/code/inert.js';
import { hasLineIn, Lines, rangeOf } from '../syntax/code/lines.js';
import { Tokens } from '../syntax/code/tokens.js';
import { editOf, focusOf } from '../syntax/edit/edit.js';
import { templateOf } from '../syntax/markup/template.js';
import { nodeKindsOf } from '../syntax/node-kinds.js';
import type { Break, Operator, Range, Tier, Visitor } from '../syntax/operator.js';
import type { ParsedSource } from '../syntax/parse.js';
import { type NodePath, traverse } from '../syntax/traverse.js';
import { Ids } from './ids.js';

/** A mutant that has yet to pass the rules, the ranking and the build. */
export interface Candidate extends Pick<Break, 'nodePath' | 'typeCondition'> {
  readonly mutant: Mutant;
  /** What the operator asked for. */
  readonly found: Break;
  readonly tier: Tier;
  /** The code that the break is about. */
  readonly focus: Range;
}

interface Finder extends Pick<Operator, 'name' | 'tier'> {
  find(path: NodePath, source: string): Iterable<Break>;
}

/** `lines` ascends. */
export function findCandidates(parsed: ParsedSource, lines: readonly number[], using = operators): Candidate[] {
  const { path: file, source } = parsed;
  const [tokens, positions, wanted] = [new Tokens(parsed), new Lines(source), new Set(lines)];
  const ids = new Ids(file, tokens);
  const candidates: Candidate[] = [];

  const consider = (operator: string, tier: Tier, found: Break): void => {
    const idOf = ids.next(operator, found);
    // The compiler is not shown templates, so it can confirm nothing about them.
    if (found.typeCondition && templateOf(found.nodePath.scope.getProgramParent().block)) return;
    const [first, last] = rangeOf(found.nodePath.node).map((offset) => positions.lineAt(offset)) as [number, number];
    if (first === last && !wanted.has(first) && !found.nodePath.node.extra?.parenthesized) return;
    const { range, replacement } = editOf(found, tokens);
    const location = { start: positions.positionAt(range[0]), end: positions.positionAt(range[1]) };
    const original = tokens.text(range);
    if (!wanted.has(location.start.line) || replacement === original) return;
    if (replacement === '' && strandsTypeOperator(range, tokens, positions)) return;
    const { nodePath, description, typeCondition } = found;
    const mutant = { id: idOf(), file, location, range, operator, description, original, replacement };
    candidates.push({
      mutant,
      found,
      nodePath,
      typeCondition,
      focus: focusOf(found, tokens),
      tier: found.tier ?? tier,
    });
  };

  const holdsWanted = ({ node }: NodePath): boolean => {
    const [first, last] = rangeOf(node).map((offset) => positions.lineAt(offset)) as [number, number];
    return hasLineIn(lines, first, last);
  };
  const trails = new Set<string>();
  for (const { ast } of parsed.scripts) {
    traverse(ast, { enter: (path) => void (holdsWanted(path) ? trails.add(ids.trail(path)) : path.skip()) });
  }

  const findersFor = findersOf(using);
  const enter = (path: NodePath): void => {
    if (holdsNoCode(path)) {
      for (const part of codeWithin(path)) part.traverse({ enter });
      path.skip();
      return;
    }
    for (const { name, tier, find } of findersFor(nodeKindsOf(path.node))) {
      for (const found of find(path, source)) consider(name, tier, found);
    }
    // An id counts equal breaks under the same enclosing names, so a function whose names hold no wanted line is skipped.
    if (path.isFunction() && !trails.has(ids.trail(path))) path.skip();
  };
  for (const { ast } of parsed.scripts) traverse(ast, { enter });
  return candidates;
}

/** Few operators have anything to say of a node, so those that do are listed once for each kind of node. */
function findersOf(using: readonly Operator[]): (kinds: readonly (keyof Visitor)[]) => Finder[] {
  const known = new Map<string, Finder[]>();
  const list = (kinds: readonly (keyof Visitor)[]): Finder[] =>
    using.flatMap(({ name, tier, visitor }) =>
      kinds.flatMap((kind) => (visitor[kind] ? [{ name, tier, find: visitor[kind] as Finder['find'] }] : [])),
    );
  return (kinds) => {
    const key = kinds.join();
    if (!known.has(key)) known.set(key, list(kinds));
    return known.get(key) as Finder[];
  };
}

/** `as`, `satisfies` and `!` may not start a line, as one would once the call before it is taken out of its chain. */
function strandsTypeOperator([start, end]: Range, tokens: Tokens, lines: Lines): boolean {
  const [previous, next] = [tokens.before(start), tokens.after(end)];
  if (!previous || !next || !/^\??\./.test(tokens.text([start, end]))) return false;
  return /^(as|satisfies|!)$/.test(tokens.text(rangeOf(next))) && lines.lineAt(previous.end) < lines.lineAt(start);
}
