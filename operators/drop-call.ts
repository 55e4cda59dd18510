// items.filter(inStock).map(f) → items.map(f)
import * as t from '@babel/types';
import { isCall, methodOf, nameOf, receiverOf } from '../src/syntax/code/syntax.js';
import { loadsModule } from '../src/syntax/code/values.js';
import { type Operator, onlyForEdit, ranked, remove, replace, unchain } from '../src/syntax/operator.js';

/** Methods that give back the kind of thing that they were called on, so the app goes on with a wrong one. */
const REFINES =
  /^(filter|sort|toSorted|reverse|toReversed|slice|substring|concat|flat|trim|toLowerCase|toUpperCase|replace|replaceAll|normalize)$/;
/** The checks of Zod, Yup, Joi and express-validator. */
const VALIDATES =
  /^(min|max|length|email|url|uuid|regex|int|positive|nonnegative|nonempty|required|refine|superRefine|strict|optional|nullable|default|notEmpty|is[A-Z]\w*)$/;
const WRAPS =
  /^(abs|round|floor|ceil|encodeURIComponent|decodeURIComponent|encodeURI|structuredClone|escape\w*|sanitize\w*|normalize\w*)$/;

/** RxJS operators without which the same kind of value still comes out of the pipe. */
const PIPE_STEP = /^(filter|tap|take\w*|skip\w*|first|startWith|catchError|finalize|distinct\w*)$/;

export const dropCall: Operator = {
  name: 'drop-call',
  tier: 'subtle',
  visitor: {
    // z.coerce.number() → z.number()
    *Member(path) {
      if (nameOf(path.node) === 'coerce' && path.key === 'object')
        yield onlyForEdit(replace(path, path.node.object, 'drops .coerce'));
    },
    *Call(path) {
      const { node } = path;
      const [argument, ...more] = node.arguments;
      if (WRAPS.test(nameOf(node)) && t.isExpression(argument) && more.length === 0) {
        yield replace(path, argument, `drops ${nameOf(node)}()`);
        return;
      }
      if (path.inList && methodOf(path.parent) === 'pipe' && PIPE_STEP.test(nameOf(node)))
        yield ranked('plain', remove(path, `drops ${nameOf(node)}() from the pipe`));
      const method = methodOf(node);
      const receiver = receiverOf(node);
      if (
        !method ||
        t.isSuper(receiver) ||
        (t.isOptionalMemberExpression(node.callee) && node.callee.optional && path.key === 'object')
      )
        return;
      // Alone in a statement, it is the statement that would go.
      if (path.parentPath.isExpressionStatement() && !isCall(receiver)) return;
      const found = unchain(path, `drops .${method}()`);
      const isCopy = method === 'slice' && !argument;
      if (REFINES.test(method) ? !isCopy : isCall(receiver) && VALIDATES.test(method)) yield found;
      else if (isCall(receiver) && !isCopy && !loadsModule(receiver)) yield ranked('blunt', found);
    },
  },
};
