// res.status(404) → res.status(200)
import * as t from '@babel/types';
import { isStatus } from '../src/syntax/code/http.js';
import { nameOf } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

const REDIRECT = /MOVED|REDIRECT|^FOUND$|SEE_OTHER/;

export const statusCode: Operator = {
  name: 'status-code',
  tier: 'telling',
  visitor: {
    *NumericLiteral(path) {
      if (!isStatus(path)) return;
      const { value } = path.node;
      const wrong = wrongStatus(value);
      yield replace(path, t.numericLiteral(wrong), `answers ${wrong} in place of ${value}`);
      // SvelteKit's `error` takes no status of success.
      if (nameOf(path.parent) === 'error' && value >= 400 && value < 500)
        yield ranked('blunt', replace(path, t.numericLiteral(500), `answers 500 in place of ${value}`));
    },
    *Member(path) {
      const name = nameOf(path.node);
      if (!/^(HttpStatus|StatusCodes)$/.test(nameOf(path.node.object)) || path.node.computed) return;
      if (t.isBinaryExpression(path.parent) || path.key === 'test' || REDIRECT.test(name)) return;
      const wrong = /^(OK|CREATED|ACCEPTED|NO_CONTENT)$/.test(name) ? 'INTERNAL_SERVER_ERROR' : 'OK';
      yield replace(path.get('property') as NodePath, t.identifier(wrong), `answers ${wrong} in place of ${name}`);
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
