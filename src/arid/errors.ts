// Recognises what an error is told for the sake of whoever reads the log.
import type { NodePath } from '../syntax/traverse.js';
import { isText } from './copy.js';
import { textOf } from './modules.js';
import { children, unwrap } from './syntax.js';

/** A status, a code, or something else that a program may act on. */
const CODE =
  /^(\d|['"][\w./:-]+['"]$|true$|false$)|(code|status|type|kind|reason|key|field)s?\b|\b[A-Z][A-Z\d_]{2,}$|^[A-Z]\w*\.\w+$/;
const NAMED_CODE = /(Code|Status|Type|Kind|Reason|Key|Field)s?\b/;

/** An argument of `throw new X(…)` that is a sentence, or that stands beside one and is no status, code or object. */
export function isDiagnostic(argument: NodePath): boolean {
  const made = argument.parentPath;
  if (!made?.isNewExpression() || !made.parentPath.isThrowStatement()) return false;
  if (isSentence(argument)) return true;
  const value = unwrap(argument);
  if (value.isObjectExpression() || value.isArrayExpression() || value.isFunction()) return false;
  const text = textOf(value);
  return !CODE.test(text) && !NAMED_CODE.test(text) && children(made, 'arguments').some(isSentence);
}

function isSentence(argument: NodePath): boolean {
  return isText(argument, true) && /\p{L} \p{L}/u.test(textOf(argument));
}
