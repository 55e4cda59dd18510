// Recognises the parts of Angular's reactive forms.
import * as t from '@babel/types';
import type { NodePath } from '../traverse.js';
import { isCall, isMember, methodOf, nameOf, receiverOf } from './syntax.js';

/** `Validators.required` or `Validators.min(18)`. */
export function isValidator(node: t.Node): boolean {
  const member = isCall(node) ? node.callee : node;
  return isMember(member) && /Validators$/.test(nameOf(member.object));
}

/** `fb.group(…)`, or another call of a form builder. */
export function buildsForm(node: t.Node | undefined): boolean {
  if (!isCall(node) || !/^(group|array|control|record)$/.test(methodOf(node))) return false;
  return /^(_?fb|\w*formBuilder|nonNullable)$/i.test(nameOf(receiverOf(node)));
}

/** The `''` of `fb.group({ name: ['', Validators.required] })`. Without it, the validators would be the value. */
export function isValueOfControl({ key, parent, parentPath }: NodePath): boolean {
  return key === 0 && t.isArrayExpression(parent) && buildsForm(parentPath?.parentPath?.parentPath?.parent);
}
