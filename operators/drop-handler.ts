// <button onClick={save}> → <button>
import { isHandler } from '../src/plan/code/jsx.js';
import { nameOf } from '../src/plan/code/syntax.js';
import { type Operator, remove } from '../src/plan/operator.js';

export const dropHandler: Operator = {
  name: 'drop-handler',
  tier: 'telling',
  sites: {
    JSXAttribute: (path) => (isHandler(path.node) ? [remove(path, `drops the ${nameOf(path.node)} handler`)] : []),
  },
};
