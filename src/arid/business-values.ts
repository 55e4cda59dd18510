// Recognises a number that is named like a setting, but is a user's own or a rule of the business.
import { isPayload } from '../syntax/code/http.js';
import { nameOf } from '../syntax/code/syntax.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { textOf } from './modules.js';
import { allChildren, isMember } from './syntax.js';

const FROM_SETTINGS = /\b([A-Z_]{2,}|config|options|opts|env)\b/;
const REFUSES_REQUEST = /\b4\d\d\b|Bad_?Request|Forbidden|Unprocessable|Too_?(Many|Large)|Validation/i;
const PLANS = /plans?$|tiers?$|(plan|tier)_?limits|quotas?$|entitlements?$/i;

export function isBusinessValue(setting: NodePath, value: NodePath): boolean {
  return storesData(setting, value) || limitsRequests(setting) || isInPlan(setting);
}

/** `hive.timeout = form.timeout ?? 30` stores or sends a user's value. It is a setting only among the options of a call. */
function storesData(setting: NodePath, value: NodePath): boolean {
  const isData = (part: NodePath): boolean => !originOf(part).definition && !FROM_SETTINGS.test(textOf(part));
  // In a sum, a bare name is mostly a parameter such as `seconds`, and a field of `this` is the class's own setting.
  const readsRecord = (part: NodePath): boolean =>
    isMember(part)
      ? part.key !== 'callee' && isData(part) && !/^(this|Number|Math)\b/.test(textOf(part))
      : allChildren(part).some(readsRecord);
  if (!(value.isIdentifier() || isMember(value) ? isData(value) : readsRecord(value))) return false;
  return setting.isObjectProperty() ? isPayload(setting.parentPath) : !setting.isJSXAttribute();
}

/** `if (ids.length > MAX_BATCH_SIZE) throw new BadRequest()`, or `z.array(id).max(MAX_BATCH_SIZE)`. */
function limitsRequests(setting: NodePath): boolean {
  const binding = setting.isVariableDeclarator() ? setting.scope.getBinding(nameOf(setting.node.id)) : undefined;
  return !!binding?.referencePaths.some((use) => {
    if (use.key === 0 && /^(max|ArrayMaxSize)$/i.test(nameOf(use.parent)))
      return !textOf(use.parentPath ?? use).startsWith('Math');
    const guard = use.find(({ key }) => key === 'test')?.parentPath;
    if (!guard?.isIfStatement()) return false;
    const refusal = textOf(guard.get('consequent'));
    const countsInput = /\.length\s*>[^=]/.test(textOf(guard.get('test')));
    return REFUSES_REQUEST.test(refusal) || (countsInput && /\bthrow\b/.test(refusal));
  });
}

/** The `concurrency` of `PLANS = { free: { concurrency: 1 } }`. */
function isInPlan(setting: NodePath): boolean {
  const holder = setting.findParent((outer) => outer.isVariableDeclarator() || outer.isFunction());
  return setting.isObjectProperty() && !!holder?.isVariableDeclarator() && PLANS.test(nameOf(holder.node.id));
}
