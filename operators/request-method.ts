// fetch(url, { method: 'POST', body }) → fetch(url, { method: 'OPTIONS', body })
import * as t from '@babel/types';
import { isWritingMethod } from '../src/syntax/code/http.js';
import { type Operator, replace } from '../src/syntax/operator.js';

/** `OPTIONS` changes nothing on a server, and unlike `GET` it may have a body. */
export const requestMethod: Operator = {
  name: 'request-method',
  tier: 'telling',
  visitor: {
    *ObjectProperty(path) {
      if (isWritingMethod(path))
        yield replace(path.get('value'), t.stringLiteral('OPTIONS'), 'sends a request that changes nothing');
    },
  },
};
