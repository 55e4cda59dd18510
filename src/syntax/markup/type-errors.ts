// Says which mutants of a template its framework's type checker could refuse. It errs towards refusing.
import type * as t from '@babel/types';
import type { Mutant } from '../../model/mutant.js';
import { contains, overlaps, rangeOf } from '../code/lines.js';
import { nodesIn } from '../code/syntax.js';
import { applyEdit } from '../edit/apply.js';
import { changesNarrowing } from './narrowing.js';
import { bindingOf } from './template.js';

/** Operators whose result has the type of what it replaces. */
const KEEP_TYPES = new Set([
  ...['relational', 'negate-condition', 'drop-operand', 'boolean', 'other-branch', 'remove-guard', 'remove-statement'],
  ...['arithmetic', 'assignment', 'number', 'off-by-one', 'swap-method', 'drop-item', 'redirect-target', 'regex'],
  ...['one-way-binding', 'drop-markup', 'empty-handler', 'empty-binding', 'force-branch'],
]);
/** What `untyped`, `force-branch` and `empty-handler` write so that the checker sees no change. */
const UNSEEN = /^\(?1 \? .* as never|^0 && |^\(\) => void | (&& 0|&& null|\|\| 1)\)?$/s;
/** The props that a component's type may well require. */
const OFTEN_REQUIRED = /^drops the setting (value|model|\w*permission)$/i;

export function mayNotTypeCheck(template: t.Program, source: string, mutant: Mutant): boolean {
  const { operator, range, replacement } = mutant;
  if (!KEEP_TYPES.has(operator) && operator !== 'drop-wrapper') return true;
  if (OFTEN_REQUIRED.test(mutant.description)) return true;
  const root = nodesIn(template).find((node) => bindingOf(node) && overlaps(rangeOf(node), range));
  const binding = root && bindingOf(root);
  // Any value can be shown as text.
  if (operator === 'drop-wrapper') return binding?.role !== 'text' || !root || !contains(range, rangeOf(root));
  if (!binding || operator === 'drop-markup' || operator === 'empty-handler') return false;
  if (replacement.startsWith('$any(')) return changesNarrowing(template, root, range, source) && !!binding.branches;
  if (UNSEEN.test(replacement)) return false;
  if (operator === 'empty-binding') return !!binding.branches || hasOtherType(replacement);
  // The name that a condition gives its value has that value's type.
  if (binding.aliased) return true;
  // In a branch that it knows to be dead, TypeScript forgets what the conditions round it have shown.
  if (operator === 'force-branch' && (replacement === 'false' || binding.branches?.no)) return true;
  return changesNarrowing(template, root, range, source);
}

function hasOtherType(replacement: string): boolean {
  return /^\[\]$|^new Promise|(^|\{)(undefined|null)\}?$/.test(replacement);
}

/** Whether the mutant takes away the last use of a name, which `noUnusedLocals` refuses. */
export function leavesNameUnused(source: string, mutant: Mutant): boolean {
  const names = (text: string): string[] =>
    text
      .replace(/(?<=<\/?)[a-z]\w*(-\w+)+/g, (tag) => tag.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase()))
      .match(/(?<![\w$'-]|[^.]\.)[A-Za-z_$][\w$]*(?![\w$-]|=["{])/g) ?? [];
  const left = names(applyEdit(source, mutant));
  return names(mutant.original).some((name) => left.filter((other) => other === name).length === 1);
}
