// Recognises a function of the app's that is named for a write, but is seen to touch no rows or files.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isCall, methodOf, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';

const SHORTENS = /^(filter|splice|slice|substring|pop)$/;
const READS = /^(findIndex|indexOf|lastIndexOf|includes|some|split|join)$/;
const ACTION_CREATOR = /^(@ngrx\/store|@reduxjs\/toolkit)#createAction\(\)$/;

/** A `remove…` function that calls nothing but the methods that take a part out of an array or a text. */
export function onlyShortens(call: NodePath<Call>): boolean {
  if (!nameOf(call.node).startsWith('remove')) return false;
  const { definition } = originOf(call.get('callee') as NodePath);
  if (!definition?.isFunction() || definition.node.async) return false;
  const methods = nodesIn(definition.node.body)
    .filter((node) => isCall(node) || t.isNewExpression(node) || t.isTaggedTemplateExpression(node))
    .map(methodOf);
  return (
    methods.some((name) => SHORTENS.test(name)) && methods.every((name) => SHORTENS.test(name) || READS.test(name))
  );
}

/** An `update…` action of Redux or NgRx. A thunk is none, since it runs code of its own. */
export function makesUpdateAction(call: NodePath<Call>): boolean {
  const { names } = originOf(call.get('callee') as NodePath);
  return nameOf(call.node).startsWith('update') && names.some((name) => ACTION_CREATOR.test(name));
}
