// The parts of a declaration that decide what an app does, although only its compiler or bundler reads them.
import * as t from '@babel/types';
import { fieldValue, nameOf } from '../syntax/code/syntax.js';
import type { Edit } from '../syntax/edit/apply.js';
import type { ParsedSource } from '../syntax/parse.js';
import { type Cursor, endOf, selfAndAncestors, startOf } from './cursor.js';

const MIDDLEWARE_FILE = /(^|\/)(middleware|proxy)\.\w+$/;
/** The fields of Nuxt's `definePageMeta` that say who gets the page, or where they go instead. */
const PAGE_RULE = /^(middleware|validate|redirect|alias)$|auth|guest|public|role|permission/i;

/** The edit takes one such part out whole. No switch can do that, so its mutant is written into a build of its own. */
export function dropsDeclaredPart({ path, source }: ParsedSource, innermost: Cursor, edit: Edit): boolean {
  const [start, end] = edit.range;
  const isDropped = (part: t.Node): boolean =>
    start <= startOf(part) &&
    endOf(part) <= end &&
    /^[\s,]*$/.test(source.slice(start, startOf(part)) + source.slice(endOf(part), end));
  return edit.replacement === '' && selfAndAncestors(innermost).some(({ node }) => partsOf(node, path).some(isDropped));
}

function partsOf(node: t.Node, path: string): t.Node[] {
  if (t.isDecorator(node)) {
    const name = nameOf(node.expression);
    if (name === 'HostListener') return [node];
    const host = /^(Component|Directive)$/.test(name) ? fieldValue(optionsOf(node.expression), 'host') : undefined;
    return fieldsOf(host).filter((field) => nameOf(field).startsWith('('));
  }
  if (t.isCallExpression(node) && nameOf(node) === 'definePageMeta') {
    const rules = fieldsOf(optionsOf(node)).filter((field) => PAGE_RULE.test(nameOf(field)));
    return rules.flatMap((rule) => [rule, ...(t.isObjectProperty(rule) ? itemsOf(rule.value) : [])]);
  }
  const isConfig = t.isVariableDeclarator(node) && nameOf(node.id) === 'config' && MIDDLEWARE_FILE.test(path);
  return isConfig ? itemsOf(fieldValue(node.init, 'matcher')) : [];
}

function optionsOf(call: t.Node): t.Node | undefined {
  return t.isCallExpression(call) ? call.arguments[0] : undefined;
}

function fieldsOf(object: t.Node | null | undefined): t.Node[] {
  return t.isObjectExpression(object) ? object.properties : [];
}

function itemsOf(list: t.Node | undefined): t.Node[] {
  return t.isArrayExpression(list) ? list.elements.filter((item) => item !== null) : [];
}
