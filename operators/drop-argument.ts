// format(price, currency) → format(price)
import * as t from '@babel/types';
import { isValidator } from '../src/syntax/code/forms.js';
import { isDependencyList } from '../src/syntax/code/jsx.js';
import { argumentsOf, isNullish, nameOf } from '../src/syntax/code/syntax.js';
import { isBuiltAtLoad, loadsModule } from '../src/syntax/code/values.js';
import { type Break, type Call, type Operator, ranked, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Their last argument is a default spelt out, or changes only how the result is laid out. */
const OPTIONAL_TAIL = /^(parseInt|stringify|toString|from|writeFile\w*)$/;

export const dropArgument: Operator = {
  name: 'drop-argument',
  tier: 'blunt',
  visitor: { Call: dropLast, NewExpression: dropLast },
};

function dropLast(call: NodePath<Call | t.NewExpression>): Break[] {
  const last = argumentsOf(call).at(-1);
  if (!last || last.isFunction() || isDependencyList(last) || loadsModule(call.node)) return [];
  // Without the only thing that it is built from, the app would not start.
  if (last.key === 0 && isBuiltAtLoad(call)) return [];
  const isFalsy = isNullish(last.node) || t.isBooleanLiteral(last.node, { value: false });
  if (isFalsy || (last.key !== 0 && OPTIONAL_TAIL.test(nameOf(call.node)))) return [];
  return [ranked(isValidator(last.node) ? 'telling' : 'blunt', remove(last, 'drops the last argument'))];
}
