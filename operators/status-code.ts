// res.status(404) → res.status(200)
import * as t from '@babel/types';
import { isStatus } from '../src/plan/code/http.js';
import { type Operator, replace } from '../src/plan/operator.js';

export const statusCode: Operator = {
  name: 'status-code',
  tier: 'telling',
  sites: {
    *NumericLiteral(path) {
      if (!isStatus(path)) return;
      const { value } = path.node;
      const wrong = wrongStatus(value);
      yield replace(path, t.numericLiteral(wrong), `answers ${wrong} in place of ${value}`);
    },
  },
};

/** Success and failure change places, so that a journey need not check the exact number to notice. */
function wrongStatus(status: number): number {
  if (status < 300) return 500;
  if (status >= 400) return 200;
  // `Response.redirect` takes no other kind of status, so a redirect changes whether it keeps the method.
  return status === 307 || status === 308 ? 302 : 307;
}
