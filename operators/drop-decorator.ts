// @UseGuards(StaffOnly) hire() {} → hire() {}
import * as t from '@babel/types';
import { argumentsOf, isMember, nameOf } from '../src/syntax/code/syntax.js';
import { decoratorRole } from '../src/syntax/decorators.js';
import { cutOut, type Operator, ranked, remove } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** Without a check of its type alone, a field is mostly stripped or taken for granted, which tells less. */
const TYPE_CHECK = /^(Is(String|Number|Boolean|Array|Object|Optional)|Type|Expose)$/;

export const dropDecorator: Operator = {
  name: 'drop-decorator',
  tier: 'telling',
  visitor: {
    *Decorator(path, source) {
      const role = decoratorRole(path);
      const call = path.get('expression');
      const name = nameOf(call.node);
      const parts = call.isCallExpression() ? argumentsOf(call) : [];
      const listsParts = role === 'parameter' || (/^Use[A-Z]/.test(name) && parts.length > 1);
      if (listsParts) {
        // The last first: the first guard is mostly the one that finds the user, without whom the others only crash.
        for (const part of parts.filter(({ node }) => !t.isLiteral(node)).reverse())
          yield remove(part, `drops ${nameOf(part.node) || 'a part'} from @${name}`);
      } else if (role) {
        const found = cutOut(path, source, `drops @${name}`);
        yield role === 'route' || TYPE_CHECK.test(name) ? ranked('plain', found) : found;
        for (const part of role === 'access' && parts.length > 1 ? parts.filter(isGrant) : [])
          yield ranked('plain', remove(part, `drops ${nameOf(part.node)} from @${name}`));
      }
    },
  },
};

/** One of a list of roles or permissions. `@Permissions('read', 'write')` has two, and `@Can(Action.Read, Subject.Hive)` none. */
function isGrant(part: NodePath): boolean {
  const sortOf = (node: t.Node): string =>
    isMember(node) ? nameOf(node.object) : t.isStringLiteral(node) ? 'text' : '';
  const sort = sortOf(part.node);
  return (
    sort !== '' &&
    /(Role|Permission|Scope)s$/.test(nameOf(part.parent)) &&
    (part.container as t.Node[]).every((one) => sortOf(one) === sort)
  );
}
