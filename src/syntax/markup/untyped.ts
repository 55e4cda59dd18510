// Puts a value in a template where a type checker would refuse it.
import * as t from '@babel/types';
import type { Binding } from './template.js';

/** Undefined if the template is not TypeScript. Svelte's may not be, whatever its script is, before version 5. */
export function untyped(binding: Binding, value: t.Expression, original: t.Expression): t.Expression | undefined {
  if (!binding.typescript || binding.language === 'svelte') return undefined;
  if (binding.language === 'angular') return t.callExpression(t.identifier('$any'), [value]);
  // The result has the original's type, and the names in the original stay in use.
  const never = t.tsAsExpression(value, t.tsNeverKeyword());
  return t.conditionalExpression(t.numericLiteral(1), never, original);
}
