// Finds the mutants that take away the last use of a name, which a tsconfig can forbid.
import * as t from '@babel/types';
import type { Mutant } from '../../model/mutant.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';

export interface UnusedOptions {
  readonly noUnusedLocals?: boolean;
  readonly noUnusedParameters?: boolean;
}

const wordsIn = (text: string): string[] => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

/** Only the compiler can settle a `maybe`. */
export function leavesUnused(
  { original, replacement, range }: Mutant,
  nodePath: NodePath,
  source: string,
  options: UnusedOptions,
): 'yes' | 'maybe' | 'no' {
  if (!options.noUnusedLocals && !options.noUnusedParameters) return 'no';
  const kept = new Set(wordsIn(replacement));
  const rest = source.slice(0, range[0]) + source.slice(range[1]);
  const answers = [...new Set(wordsIn(original))]
    .filter((name) => !kept.has(name))
    .map((name) => {
      const binding = nodePath.scope.getBinding(name);
      if (!binding) return isLastMention(name, original, rest) ? 'maybe' : 'no';
      if (!binding.referencePaths.every(({ node }) => contains(range, rangeOf(node)))) return 'no';
      const [start, end] = rangeOf(binding.scope.block);
      const mentions = wordsIn(`${source.slice(start, range[0])} ${source.slice(range[1], end)}`);
      const isOnlyDeclared =
        !contains(range, rangeOf(binding.identifier)) && mentions.filter((word) => word === name).length === 1;
      return isOnlyDeclared && mustBeUsed(binding, options) ? 'yes' : 'maybe';
    });
  return (['yes', 'maybe'] as const).find((answer) => answers.includes(answer)) ?? 'no';
}

/** Babel binds neither the members of a class nor types. */
function isLastMention(name: string, original: string, rest: string): boolean {
  const isMember = original.includes(`this.${name}`) || original.includes(`#${name}`);
  return isMember
    ? !rest.includes(`.${name}`) && !rest.includes(`.#${name}`)
    : /^[A-Z]/.test(name) && rest.split(name).length === 2;
}

function mustBeUsed({ identifier, kind, path, referenced }: Binding, options: UnusedOptions): boolean {
  // What stands beside a `...rest` may be there only to be left out of it.
  const target = path.isVariableDeclarator() ? path.node.id : path.node;
  const hasRest = t.isObjectPattern(target) && target.properties.some((part) => t.isRestElement(part));
  if (!referenced || identifier.name.startsWith('_') || kind === 'local' || path.isCatchClause() || hasRest)
    return false;
  return Boolean(kind === 'param' ? options.noUnusedParameters : options.noUnusedLocals);
}
