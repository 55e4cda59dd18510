import type { Candidate } from '../../candidates/candidates.js';
import { isFormWiring, isValueOfControl } from '../../syntax/code/forms.js';
import { isWritingMethod } from '../../syntax/code/http.js';
import { isAllRoutes, isFieldOfRoute } from '../../syntax/code/routes.js';
import { methodOf, nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { advancesLoop } from './hangs.js';
import { breaksInjection } from './injection.js';
import {
  breaksChain,
  followsOrOfStatement,
  hasFixedOrder,
  isEffectOptions,
  isNeededOption,
  isOnlyColumn,
  isRequiredByQuery,
  picksLazyExport,
  startsView,
} from './library-calls.js';
import { losesReadColumn, losesReadField } from './lost-fields.js';
import {
  handsOnService,
  handsOutFunction,
  holdsAnswerer,
  isExport,
  isInstance,
  isNeededReturn,
  isNeededValue,
  isObjectProp,
  isRequiredArgument,
  losesResult,
  noValueWillDo,
  setsUpWhatIsRead,
} from './needed-values.js';
import { checkOf, guardsRead, onlyPreventsRead, operandsOf } from './null-checks.js';
import { valueLeftBy } from './replacements.js';
import { skipsSetUp } from './set-ups.js';
import { isObjectArgument } from './strict-uses.js';
import { componentThrowsOn, patternFor, throwsOn } from './value-flow.js';

/** Any break of these crashes. */
const NEEDED_WHOLE = [isEffectOptions, isAllRoutes, picksLazyExport, breaksInjection, startsView];

export function crashesAtOnce(candidate: Candidate): boolean {
  const { nodePath, found, mutant } = candidate;
  const { operator, replacement } = mutant;
  if (skipsSetUp(candidate) || NEEDED_WHOLE.some((isNeeded) => isNeeded(nodePath))) return true;
  switch (operator) {
    case 'drop-call':
      return found.action.kind === 'unchain' && breaksChain(nodePath);
    case 'drop-argument':
      if (/^(reduce|readFile(Sync)?)$/.test(nameOf(nodePath.parent))) return true;
      if (noValueWillDo(nodePath) || throwsOn(nodePath, undefined) || isObjectArgument(nodePath)) return true;
      return nodePath.key === 0 && (isRequiredArgument(nodePath) || isInstance(nodePath));
    // Every later item would move to the wrong name.
    case 'drop-item':
      return patternFor(nodePath) !== undefined || isValueOfControl(nodePath);
    case 'empty-list':
      return throwsOn(nodePath, []);
    case 'empty-binding':
      return /\b(null|undefined)\b/.test(replacement) && isObjectProp(nodePath);
    case 'boolean':
      return isOnlyColumn(nodePath.parentPath) || losesReadColumn(nodePath.parentPath);
    case 'redirect-target':
      return nodePath.isArrayExpression();
    case 'swap-arguments':
      return hasFixedOrder(nodePath);
    case 'drop-operand':
    case 'always-render':
      return guardsRead(nodePath);
    case 'logical':
      return operandsOf(nodePath.get('left') as NodePath)
        .slice(-1)
        .some(guardsRead);
    case 'other-branch':
      return readsWhatIsMissing(nodePath);
    case 'remove-guard':
      return onlyPreventsRead(nodePath);
    case 'remove-statement':
      return setsUpWhatIsRead(nodePath) || isExport(nodePath.node) || advancesLoop(nodePath);
    // SvelteKit's `error` refuses a status of success.
    case 'status-code':
      return nameOf(nodePath.parent) === 'error' && !methodOf(nodePath.parent) && replacement === '200';
    case 'query-condition':
    case 'drop-field':
      return (
        followsOrOfStatement(mutant.original) ||
        isRequiredByQuery(nodePath) ||
        (nameOf(nodePath.node) === 'path' && isFieldOfRoute(nodePath)) ||
        handsOutFunction(nodePath) ||
        handsOnService(nodePath) ||
        holdsAnswerer(nodePath) ||
        isNeededOption(nodePath) ||
        losesReadColumn(nodePath) ||
        losesReadField(nodePath)
      );
    case 'drop-attribute':
      if (isFormWiring(nodePath)) return true;
      if (!nodePath.isJSXAttribute()) return nodePath.isExpression() && throwsOn(nodePath, valueLeftBy(found));
      return (
        (/^(href|to)$/.test(nameOf(nodePath.node)) && nameOf(nodePath.parent) === 'Link') ||
        (/^(client|store|router)$/.test(nameOf(nodePath.node)) && nameOf(nodePath.parent).endsWith('Provider')) ||
        componentThrowsOn(nodePath, undefined)
      );
    case 'empty-block':
      return replacement === '{}' && losesResult(nodePath);
    case 'return-value':
    case 'empty-value':
    case 'empty-string':
      if (nodePath.parentPath && isWritingMethod(nodePath.parentPath)) return true;
      return nodePath.isExpression() ? isNeededValue(candidate) : isNeededReturn(nodePath);
    default:
      return false;
  }
}

/** In `tags ? tags.split(',') : []`, the first branch cannot take the place of the second. */
function readsWhatIsMissing({ parentPath: choice, key }: NodePath): boolean {
  if (!choice?.isConditionalExpression()) return false;
  const test = choice.get('test');
  return guardsRead(test) && key === (checkOf(test.node).passesAs ? 'alternate' : 'consequent');
}
