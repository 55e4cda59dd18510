// Recognises what an error is told for the sake of whoever reads the log.
import { nameOf } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { isText } from './copy.js';
import { textOf } from './modules.js';
import { children, unwrap } from './syntax.js';

/** A status, a code, or something else that a program may act on. */
const CODE =
  /^(\d|['"][\w./:-]+['"]$|true$|false$)|(code|status|type|kind|reason|key|field)s?\b|\b[A-Z][A-Z\d_]{2,}$|^[A-Z]\w*\.\w+$/;
const NAMED_CODE = /(Code|Status|Type|Kind|Reason|Key|Field)s?\b/;

/**
 * An argument of `throw new X(…)` that is a sentence, or a value that stands beside one, alone or in an object, and is no
 * status or code. So is the sentence in a variable that is only thrown.
 */
export function isDiagnostic(part: NodePath): boolean {
  if (part.key === 'init') return isSentence(part) && isOnlyThrown(part.parentPath as NodePath);
  const field = part.key === 'value' ? part.parentPath : undefined;
  const made = (field?.parentPath ?? part).parentPath;
  if (!made?.isNewExpression() || !made.parentPath.isThrowStatement()) return false;
  if (isSentence(part)) return true;
  const value = unwrap(part);
  if (value.isObjectExpression() || value.isArrayExpression() || value.isFunction()) return false;
  const isCode = (text: string): boolean => CODE.test(text) || NAMED_CODE.test(text);
  return !isCode(textOf(value)) && !isCode(nameOf(field?.node)) && children(made, 'arguments').some(isSentence);
}

function isOnlyThrown({ node, scope }: NodePath): boolean {
  const reads = ('id' in node && scope.getBinding(nameOf(node.id))?.referencePaths) || [];
  const isThrown = ({ parentPath: made }: NodePath): boolean =>
    !!made?.isNewExpression() && made.parentPath.isThrowStatement() && /(Error|Exception)$/.test(nameOf(made.node));
  return reads.length > 0 && reads.every(isThrown);
}

function isSentence(argument: NodePath): boolean {
  return isText(argument, true) && /\p{L} \p{L}/u.test(textOf(argument));
}
