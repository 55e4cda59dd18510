// Recognises the parts of Angular's reactive forms, and of React Hook Form.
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

/** The opening tag of `<Controller name="email" render={…} />`, or of shadcn's wrapper for it. */
export function isFormController(tag: t.Node): boolean {
  return (
    t.isJSXOpeningElement(tag) &&
    /^(Controller|FormField)$/.test(nameOf(tag)) &&
    tag.attributes.some((one) => nameOf(one) === 'render')
  );
}

/** What ties a form's components to its state. Without it they throw, or find the same state in their context. */
export function isFormWiring({ node, parent }: NodePath): boolean {
  if (t.isJSXSpreadAttribute(node))
    return /^Form(Provider)?$/.test(nameOf(parent)) && /form|methods/i.test(nameOf(node.argument));
  return isFormController(parent) && /^(name|control|render)$/.test(nameOf(node));
}
