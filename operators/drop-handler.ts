// <button onClick={save}> → <button>
import { isHandler } from '../src/syntax/code/jsx.js';
import { nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, remove } from '../src/syntax/operator.js';

export const dropHandler: Operator = {
  name: 'drop-handler',
  tier: 'telling',
  visitor: {
    JSXAttribute: (path) => (isHandler(path.node) ? [remove(path, `drops the ${nameOf(path.node)} handler`)] : []),
  },
};
