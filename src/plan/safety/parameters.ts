// Finds the arguments of a call that reach some of the code of the function that it calls.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { memoise } from '../../base/memo.js';
import { argumentsOf, isCall, nameOf } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';
import { fieldReadFrom, partsFor } from './variables.js';

interface Parameter {
  readonly index: number;
  /** The one field of it that is read, or empty for all of it. */
  readonly field: string;
}

/** `codeIn` picks that code from a function of the project, and is asked once for each. */
export function argumentsReaching(codeIn: (definition: NodePath) => NodePath[]): (call: NodePath) => NodePath[] {
  const parametersOf = memoise((definition: NodePath) => parametersIn(codeIn(definition), definition));
  return (call) => {
    const definition = isCall(call.node) ? originOf(call.get('callee') as NodePath).definition : undefined;
    const parameters = definition?.isFunction() ? (parametersOf(definition) ?? []) : [];
    return parameters.flatMap((parameter) => argumentsFor(parameter, call as NodePath<Call>));
  };
}

function parametersIn(code: readonly NodePath[], definition: NodePath): Parameter[] {
  const readsOf = (binding: Binding | undefined): NodePath[] =>
    binding?.referencePaths.filter((use) => code.some((part) => part === use || part.isAncestor(use))) ?? [];
  const seen = new Set<NodePath>();
  const fieldsOf = (target: NodePath): string[] => {
    if (seen.has(target)) return [];
    seen.add(target);
    if (target.isAssignmentPattern()) return fieldsOf(target.get('left'));
    if (target.isObjectPattern()) {
      const read = target.get('properties').filter((one) => fieldsOf(targetOf(one)).length > 0);
      return read.map(({ node }) => nameOf(node));
    }
    return readsOf(target.scope.getBinding(nameOf(target.node))).flatMap((use) =>
      t.isVariableDeclarator(use.parent) && t.isObjectPattern(use.parent.id)
        ? fieldsOf(use.parentPath?.get('id') as NodePath)
        : [fieldReadFrom(use)],
    );
  };
  const parameters = definition.get('params') as NodePath[];
  return parameters.flatMap((parameter, index) => fieldsOf(parameter).map((field) => ({ index, field })));
}

/** Of an object that is made elsewhere, it is not known which code gives the field. */
function argumentsFor({ index, field }: Parameter, call: NodePath<Call>): NodePath[] {
  const argument = argumentsOf(call)[index];
  return argument && (!field || argument.isObjectExpression()) ? partsFor(field, argument) : [];
}

function targetOf(part: NodePath): NodePath {
  return part.get(part.isRestElement() ? 'argument' : 'value') as NodePath;
}
