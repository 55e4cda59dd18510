// await page.getByRole('button', { name: 'Pay' }).click() → nothing
import * as t from '@babel/types';
import { assertionStyle } from '../src/syntax/code/assertions.js';
import { callsAround, declared, isWait, linksOf, runsInPage, statementOf } from '../src/syntax/code/journeys.js';
import { type Call, type Operator, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Talk with the runner, records for people, and tidying up: nothing is meant to depend on them. */
const NO_STEP =
  /^(test|it|t|vi|jest|console|testInfo|expect|use|provide|run[A-Z]\w*Test|done|next|cb|resolve|reject|then|catch|screenshot|close|dispose|disconnect|stop|clean[uU]p|tear[dD]own|rm|unlink)$/;

export const dropStep: Operator = {
  name: 'drop-step',
  tier: 'plain',
  visitor: {
    *Call(path, source) {
      const statement = statementOf(path);
      if (!statement || !isAction(path) || isWait(path.node) || assertionStyle(path, source)) return;
      const tidies = callsAround(path).some((call) => declared(call) === 'clean-up');
      if (tidies || runsInPage(path) || linksOf(path.node).some(({ name }) => NO_STEP.test(name))) return;
      yield remove(statement, 'drops the step');
    },
  },
};

/** What is awaited, or else a call of a plain function in the journey's own body, as when it runs a program. */
function isAction(path: NodePath<Call>): boolean {
  if (path.parentPath.isAwaitExpression()) return true;
  const owner = path.getFunctionParent();
  return t.isIdentifier(path.node.callee) && owner !== null && declared(owner.parent) === 'journey';
}
