// <Price amount={total} /> → <Price />
import * as t from '@babel/types';
import { isFormController } from '../src/syntax/code/forms.js';
import { expressionOf, isBookkeeping, isHandler, isSwitch } from '../src/syntax/code/jsx.js';
import { nameOf } from '../src/syntax/code/syntax.js';
import { emptied } from '../src/syntax/code/values.js';
import { type Operator, onlyForEdit, ranked, remove, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const dropAttribute: Operator = {
  name: 'drop-attribute',
  tier: 'plain',
  visitor: {
    *JSXAttribute(path) {
      const { node } = path;
      const name = nameOf(node);
      if (name === 'key' && !isInList(path)) yield onlyForEdit(remove(path, 'drops the key that resets it'));
      if (isHandler(node) || isSwitch(name) || isBookkeeping(name)) return;
      const value = expressionOf(node);
      const found = remove(path, `drops the attribute ${name}`.trimEnd());
      // What is computed says more about the app than what is spelt out, or than a placeholder.
      yield value && !t.isLiteral(value) && name !== 'fallback' ? found : ranked('blunt', found);
      // Without a name such a field throws. With another, what is typed into it is lost.
      if (name === 'name' && isFormController(path.parent) && t.isStringLiteral(node.value))
        yield replace(path.get('value') as NodePath, t.stringLiteral(''), 'empties the name of the field');
      if (!value) return;
      // A required prop cannot be dropped, but it can be emptied.
      for (const empty of emptied(path.get('value.expression') as NodePath<t.Expression>, name)) {
        if (empty.tier !== 'blunt') yield ranked('blunt', empty);
      }
    },
    JSXSpreadAttribute: (path) => [remove(path, 'drops the spread attributes')],
  },
};

/** In a list, a key only tells the rows apart. */
function isInList(attribute: NodePath): boolean {
  return !!attribute.findParent(
    (outer) => outer.listKey === 'arguments' || outer.isArrayExpression() || outer.isLoop(),
  );
}
