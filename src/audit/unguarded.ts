// The files and functions of the app in which no journey kills any mutant.
import * as t from '@babel/types';
import type { Mutant } from '../model/mutant.js';
import type { JudgedMutant, ReportedFile } from '../model/report.js';
import { contains, rangeOf } from '../syntax/code/lines.js';
import { isCall, nameOf } from '../syntax/code/syntax.js';
import { childrenOf, parseSource } from '../syntax/parse.js';
import type { Unguarded } from './audit.js';

/** `killed` holds every mutant with a kill, in the score or not. Code with a mutant that has no firm verdict is left out. */
export function unguardedIn(file: ReportedFile, killed: readonly Mutant[]): Unguarded[] {
  const { path, source } = file;
  const mutants = file.mutants.filter(({ verdict }) => verdict.kind !== 'suppressed');
  const kills = killed.filter((mutant) => mutant.file === path);
  const isMissed = ({ verdict }: JudgedMutant): boolean => verdict.kind === 'survived' || verdict.kind === 'unreached';

  function holeAt(node: t.Node | undefined, name?: string): Unguarded | undefined {
    const isInside = ({ range }: Mutant): boolean => !node || contains(rangeOf(node), range);
    const own = mutants.filter(isInside);
    if (own.length === 0 || !own.every(isMissed) || kills.some(isInside)) return undefined;
    const reached = own.some(({ verdict }) => verdict.kind === 'survived');
    return { file: path, line: node?.loc?.start.line ?? 1, function: name, mutants: own.length, reached };
  }

  function holesBelow(node: t.Node, parent?: t.Node): Unguarded[] {
    const name = t.isFunction(node) ? functionName(node, parent) : '';
    const hole = name ? holeAt(node, name) : undefined;
    return hole ? [hole] : childrenOf(node).flatMap((child) => holesBelow(child, node));
  }

  if (!mutants.some(isMissed)) return [];
  const whole = holeAt(undefined);
  return whole ? [whole] : parseSource(path, source).scripts.flatMap(({ ast }) => holesBelow(ast.program));
}

/** A route or a listener goes by its first argument. Any other callback is part of the function that it is in. */
function functionName(node: t.Function, parent: t.Node | undefined): string {
  const own = nameOf(Reflect.get(node, 'id')) || nameOf(node);
  if (own) return own;
  if (t.isVariableDeclarator(parent)) return nameOf(parent.id);
  if (t.isAssignmentExpression(parent)) return nameOf(parent.left);
  if (!isCall(parent)) return t.isExportDefaultDeclaration(parent) ? 'default' : nameOf(parent);
  const [first] = parent.arguments;
  return t.isStringLiteral(first) ? `${nameOf(parent)} ${first.value}` : '';
}
