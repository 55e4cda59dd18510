// Role.Admin → Role.Guest, and [{ kind: 'link' }, { kind: 'menu' }] → [{ kind: 'menu' }, { kind: 'menu' }]
import * as t from '@babel/types';
import { memoise } from '../src/base/memo.js';
import { nameOf, wordsOfName } from '../src/syntax/code/syntax.js';
import { templateOf } from '../src/syntax/markup/template.js';
import { type Operator, ranked, replace } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** To go from one member to another could turn a test into the real thing, or a harmless action into a harmful one. */
const MAY_DO_HARM =
  /\b(live|prod\w*|real|test\w*|sandbox|dry|mock|fake|dev\w*|local|staging|env\w*|mode|provider|driver|e?mail|sms|charge|delete|remove|purge|drop|all)\b/;

/** For a member of an enum, which no empty value can stand in for. The other member is one that the file names too. */
export const otherMember: Operator = {
  name: 'other-member',
  tier: 'plain',
  visitor: {
    *Member(path) {
      const { node, key, scope } = path;
      const program = scope.getProgramParent().block;
      if (!isEnumMember(node) || /^(object|callee|key|left|test)$/.test(String(key)) || templateOf(program)) return;
      const [owner, name] = [nameOf(node.object), nameOf(node)];
      if (/^(Number|Math|React|Intl)$/.test(owner)) return;
      const other = [...(membersIn(program)?.get(owner) ?? [])].find((one) => one !== name);
      if (other) yield replace(path, t.memberExpression(node.object, t.identifier(other)), `${name} becomes ${other}`);
    },
    // The type of a table's column is often a union of words, which admits no empty one.
    *StringLiteral(path) {
      const { node, parent, key, scope } = path;
      const program = scope.getProgramParent().block;
      if (key !== 'value' || !isWordField(parent) || !isInTable(path) || templateOf(program)) return;
      const other = [...(columnsIn(program)?.get(nameOf(parent)) ?? [])].find((one) => one !== node.value);
      if (other) yield ranked('blunt', replace(path, t.stringLiteral(other), `${node.value} becomes ${other}`));
    },
  },
};

function isEnumMember(node: t.Node): node is t.MemberExpression {
  if (!t.isMemberExpression(node, { computed: false }) || !t.isIdentifier(node.object)) return false;
  return [node.object.name, nameOf(node)].every((name) => /^[A-Z]/.test(name) && !MAY_DO_HARM.test(wordsOfName(name)));
}

/** The members that the file names, by their enum. */
const membersIn = memoise((program: t.Node) => {
  const members = new Map<string, Set<string>>();
  t.traverseFast(program, (node) => {
    if (!isEnumMember(node)) return;
    const owner = nameOf(node.object);
    members.set(owner, (members.get(owner) ?? new Set()).add(nameOf(node)));
  });
  return members;
});

function isWordField(node: t.Node): node is t.ObjectProperty {
  if (!t.isObjectProperty(node) || !t.isStringLiteral(node.value) || !/^[a-z][\w-]*$/i.test(node.value.value))
    return false;
  return [node, node.value].every((named) => !MAY_DO_HARM.test(wordsOfName(nameOf(named))));
}

/** It is in a row of a list that no function builds and no call takes. */
function isInTable(value: NodePath): boolean {
  const isRow = value.parentPath?.parentPath?.listKey === 'elements';
  return isRow && !value.findParent((outer) => outer.isFunction() || outer.isCallExpression());
}

/** The words that the rows of the file's lists hold, by the name of their field. */
const columnsIn = memoise((program: t.Node) => {
  const columns = new Map<string, Set<string>>();
  t.traverseFast(program, (list) => {
    const rows = t.isArrayExpression(list) ? list.elements.filter((row) => t.isObjectExpression(row)) : [];
    for (const field of rows.flatMap(({ properties }) => properties).filter(isWordField))
      columns.set(nameOf(field), (columns.get(nameOf(field)) ?? new Set()).add(nameOf(field.value)));
  });
  return columns;
});
