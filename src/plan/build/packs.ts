// Packs mutants that cannot affect each other's types into one copy of their file, so that a long file is checked less often.
import * as t from '@babel/types';
import { contains, rangeOf } from '../code/lines.js';
import { applyEdit } from '../edit/apply.js';
import type { Mutant } from '../mutant.js';
import type { Range } from '../operator.js';
import { parseSource } from '../parse.js';
import { type NodePath, traverse } from '../traverse.js';
import type { Problem } from './outcome.js';
import { hasNewProblem } from './problems.js';

/** A mutant, and the code outside of which it cannot change a type. */
interface Sealed {
  readonly mutant: Mutant;
  readonly seal: Range;
}

/** In source order, with no two in one seal. */
export type Pack = readonly Sealed[];

export function packsOf(path: string, source: string, mutants: readonly Mutant[]): Pack[] {
  const packs: Sealed[][] = [];
  const enter = (site: NodePath<t.Function>): void => {
    site.skip();
    const seal = sealOf(site);
    // Two callbacks of one statement share a seal.
    const taken = packs.filter((pack) => seal && pack.at(-1)?.seal[0] === seal[0]).length;
    for (const [index, mutant] of mutants.filter(({ range }) => contains(rangeOf(site.node.body), range)).entries()) {
      if (seal) packs[taken + index] = [...(packs[taken + index] ?? []), { mutant, seal }];
    }
  };
  for (const { ast } of parseSource(path, source).scripts) traverse(ast, { Function: enter });
  return packs;
}

/** The function's result has a declared type, or nothing else in the file uses it. */
function sealOf(site: NodePath<t.Function>): Range | undefined {
  const { node, parent, parentPath } = site;
  if (node.returnType) return rangeOf(node);
  if (t.isCallExpression(parent) && parentPath.parentPath?.isExpressionStatement()) return rangeOf(parent);
  const name = t.isFunctionDeclaration(node) ? node.id : t.isVariableDeclarator(parent) ? parent.id : undefined;
  const binding = t.isIdentifier(name) ? parentPath.scope.getBinding(name.name) : undefined;
  const isUnused = binding?.referencePaths.every((use) => use.isExportDeclaration());
  return isUnused ? rangeOf(t.isVariableDeclarator(parent) ? parent : node) : undefined;
}

export function applyPack(source: string, pack: Pack): string {
  return pack.reduceRight((text, { mutant }) => applyEdit(text, mutant), source);
}

/** Shares a pack's new errors out: to the mutants in whose seals they are, and to none in particular. */
export function blame(
  pack: Pack,
  before: readonly Problem[],
  after: readonly Problem[],
): { guilty: Mutant[]; stray: boolean } {
  let growth = 0;
  const places = pack.map(({ mutant, seal }) => {
    const start = seal[0] + growth;
    growth += mutant.replacement.length - mutant.original.length;
    return { mutant, old: seal, fresh: [start, seal[1] + growth] as const };
  });
  const codesAt = (problems: readonly Problem[], side: 'old' | 'fresh', wanted?: Mutant): number[] =>
    problems
      .filter(({ start }) => places.find((place) => contains(place[side], [start, start + 1]))?.mutant === wanted)
      .map(({ code }) => code);
  const isWorse = (mutant?: Mutant): boolean =>
    hasNewProblem(codesAt(before, 'old', mutant), codesAt(after, 'fresh', mutant));
  return { guilty: pack.map(({ mutant }) => mutant).filter(isWorse), stray: isWorse() };
}
