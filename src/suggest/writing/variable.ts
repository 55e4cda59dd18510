// The variable that a statement of a journey fills, and what the journey goes on to do with it.
import * as t from '@babel/types';
import { nextLink } from '../../syntax/code/journeys.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import type { Read } from './held.js';
import type { Spot } from './journey-file.js';

export interface Variable {
  readonly name?: string;
  /** The code that gave it its value. */
  readonly made: t.Node;
  readonly read: Read;
  /** The members that the journey reads, with `()` after each that it calls. A use of the whole is empty. */
  readonly uses: readonly string[];
  readonly references: readonly NodePath[];
}

export function variableAt({ statement: { node, scope } }: Spot): Variable | undefined {
  const declarator = t.isVariableDeclaration(node) ? node.declarations.at(-1) : undefined;
  const assignment = t.isExpressionStatement(node) && t.isAssignmentExpression(node.expression) && node.expression;
  const [target, value] = assignment ? [assignment.left, assignment.right] : [declarator?.id, declarator?.init];
  if (value && t.isIdentifier(target)) {
    const references = scope.getBinding(target.name)?.referencePaths ?? [];
    const uses = references.map((use) => (nextLink(use) ?? '') + (use.parentPath?.key === 'callee' ? '()' : ''));
    return { name: target.name, made: value, read: (member) => `${target.name}.${member}`, uses, references };
  }
  if (!value || !t.isObjectPattern(target)) return undefined;
  const names = new Map(
    target.properties.flatMap((one) => (t.isObjectProperty(one) ? [[nameOf(one), nameOf(one.value)] as const] : [])),
  );
  const read: Read = (member) => {
    const [, first = '', rest = ''] = member.match(/^(\w+)(.*)/s) ?? [];
    return names.get(first) && !rest.startsWith('(') ? names.get(first) + rest : undefined;
  };
  return { made: value, read, uses: [...names.keys()], references: [] };
}
