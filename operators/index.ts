// Every operator. Within a tier, the earlier one wins.

import type { Operator } from '../src/syntax/operator.js';
import { alwaysRender } from './always-render.js';
import { arithmetic } from './arithmetic.js';
import { assignment } from './assignment.js';
import { boolean } from './boolean.js';
import { bypass } from './bypass.js';
import { dropArgument } from './drop-argument.js';
import { dropAttribute } from './drop-attribute.js';
import { dropCall } from './drop-call.js';
import { dropContent } from './drop-content.js';
import { dropDecorator } from './drop-decorator.js';
import { dropFallback } from './drop-fallback.js';
import { dropField } from './drop-field.js';
import { dropHandler } from './drop-handler.js';
import { dropItem } from './drop-item.js';
import { dropMarkup } from './drop-markup.js';
import { dropMiddleware } from './drop-middleware.js';
import { dropOperand } from './drop-operand.js';
import { dropText } from './drop-text.js';
import { dropWrapper } from './drop-wrapper.js';
import { emptyBinding } from './empty-binding.js';
import { emptyBlock } from './empty-block.js';
import { emptyHandler } from './empty-handler.js';
import { emptyList } from './empty-list.js';
import { emptyString } from './empty-string.js';
import { emptyValue } from './empty-value.js';
import { flipAttribute } from './flip-attribute.js';
import { forceBranch } from './force-branch.js';
import { forceCondition } from './force-condition.js';
import { hideElement } from './hide-element.js';
import { logical } from './logical.js';
import { negateCondition } from './negate-condition.js';
import { number } from './number.js';
import { offByOne } from './off-by-one.js';
import { oneWayBinding } from './one-way-binding.js';
import { optionalChain } from './optional-chain.js';
import { otherBranch } from './other-branch.js';
import { otherMember } from './other-member.js';
import { queryComparison } from './query-comparison.js';
import { queryCondition } from './query-condition.js';
import { queryLimit } from './query-limit.js';
import { queryOrder } from './query-order.js';
import { queryText } from './query-text.js';
import { redirectTarget } from './redirect-target.js';
import { regex } from './regex.js';
import { relational } from './relational.js';
import { removeGuard } from './remove-guard.js';
import { removeStatement } from './remove-statement.js';
import { requestMethod } from './request-method.js';
import { returnValue } from './return-value.js';
import { silenceStream } from './silence-stream.js';
import { skipCase } from './skip-case.js';
import { statusCode } from './status-code.js';
import { swapArguments } from './swap-arguments.js';
import { swapMethod } from './swap-method.js';

export const operators: readonly Operator[] = [
  queryCondition,
  queryOrder,
  queryLimit,
  dropMiddleware,
  dropDecorator,
  removeGuard,
  statusCode,
  redirectTarget,
  requestMethod,
  alwaysRender,
  flipAttribute,
  dropHandler,
  forceBranch,
  emptyHandler,
  oneWayBinding,
  swapArguments,
  dropField,
  queryComparison,
  queryText,
  relational,
  dropOperand,
  offByOne,
  swapMethod,
  dropCall,
  dropWrapper,
  arithmetic,
  assignment,
  negateCondition,
  dropFallback,
  boolean,
  removeStatement,
  logical,
  number,
  regex,
  returnValue,
  otherBranch,
  otherMember,
  forceCondition,
  dropItem,
  dropAttribute,
  dropContent,
  emptyBinding,
  emptyValue,
  emptyList,
  dropMarkup,
  silenceStream,
  optionalChain,
  emptyString,
  dropArgument,
  hideElement,
  dropText,
  skipCase,
  emptyBlock,
  bypass,
];
