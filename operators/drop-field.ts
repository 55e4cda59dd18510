// res.json({ id, total }) → res.json({ id })
import * as t from '@babel/types';
import { isPayload, overwrites } from '../src/syntax/code/http.js';
import { isOnOneLine, rangeOf } from '../src/syntax/code/lines.js';
import { isInFilter } from '../src/syntax/code/queries.js';
import { isNullish, nameOf, unwrapped } from '../src/syntax/code/syntax.js';
import { type Operator, ranked, remove, retext, type Tier } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

export const dropField: Operator = {
  name: 'drop-field',
  tier: 'telling',
  visitor: {
    *ObjectExpression(path) {
      if (isInFilter(path)) return;
      const sent = isPayload(path);
      for (const field of path.get('properties')) {
        // A missing field reads much the same as one that is null or false, unless it is there to clear a value.
        const value = field.isObjectProperty() ? field.node.value : undefined;
        if (isNullish(value) ? !overwrites(field) : t.isBooleanLiteral(value, { value: false })) {
          if (t.isNullLiteral(value) && hasTellingNulls(path))
            yield ranked('plain', remove(field, `drops the null ${nameOf(field.node)}`));
          continue;
        }
        const description = field.isSpreadElement()
          ? 'drops the spread fields'
          : `drops the field ${nameOf(field.node)}`;
        yield ranked(tierOf(field, sent), remove(field, description.trimEnd()));
      }
    },
    // const { page, sort } = query → const { page, sort } = { ...query, sort: undefined }
    *VariableDeclarator(path, source) {
      const [pattern, value] = [path.get('id'), path.get('init') as NodePath];
      if (!pattern.isObjectPattern() || !isPlainData(value.node) || !isOnOneLine(path.node)) return;
      const range = rangeOf(value.node);
      for (const field of pattern.node.properties.filter((one) => t.isObjectProperty(one, { shorthand: true }))) {
        const without = `{ ...${source.slice(...range)}, ${nameOf(field)}: undefined }`;
        yield { ...ranked('blunt', retext(value, range, without, `loses ${nameOf(field)}`)), about: field };
      }
    },
  },
};

/** What a request or a caller hands in. A copy of anything else could lose its methods and getters. */
function isPlainData(node: t.Node | null): boolean {
  return /^(body|query|params|searchParams|props|input|data|dto|payload|args|options|json|parse|parsed\w*)$/.test(
    nameOf(node && unwrapped(node)),
  );
}

/** Its nulls clear or filter something elsewhere: it is spread, as in `...(done && { error: null })`, or is named for that. */
function hasTellingNulls(object: NodePath): boolean {
  const holder = object.findParent((outer) => !outer.isLogicalExpression() && !outer.isConditionalExpression());
  if (!holder?.isVariableDeclarator()) return !!holder?.isSpreadElement();
  return /reset|clear|where|filter/i.test(nameOf(holder.node.id));
}

/** A field that holds logic or more fields comes after the breaks inside it. */
function tierOf(field: NodePath, sent: boolean): Tier {
  if (!sent || !field.isObjectProperty()) return 'plain';
  const { value } = field.node;
  return t.isFunction(value) || t.isObjectExpression(value) || t.isBinary(value) || t.isConditional(value)
    ? 'plain'
    : 'telling';
}
