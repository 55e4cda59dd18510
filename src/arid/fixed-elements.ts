// Recognises an element that only shows fixed things, and a condition that picks nothing but such elements.
import type { Node } from '@babel/types';
import { nameOf } from '../syntax/code/syntax.js';
import { actsByItself, bindingOf } from '../syntax/markup/template.js';
import type { Range } from '../syntax/operator.js';
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { isWording } from './copy.js';
import type { Cause } from './matcher.js';
import { moduleOf, textOf } from './modules.js';
import type { Pattern } from './rule.js';
import { child, children, contains, heldBy, unwrap } from './syntax.js';

type CauseOf = (path: NodePath) => Cause | undefined;

const PLAIN = /^(div|span|template|ng-container|else)$/;
const ACTS = /^(on[A-Z]|bind:|use:|v-model|v-for|v-html|v-text|ngFor|formControl|dangerously)/;
/** An attribute that gives an element its data, unlike one that says how it looks or where it leads. */
const DATA = /^(values?|count|plural|items?|data|to|routerLink|disabled)$/;
/** Tags, and the marks of Svelte's and Angular's blocks. */
const NO_WORDS = /<[^>]*>|\{[:/][^}]*\}|@(else if|else|if)\b/g;

const attributesOf = (element: NodePath): NodePath[] =>
  children(element.get('openingElement') as NodePath, 'attributes');

/** A template's `v-if`, `{#if}` or `@if`, which stands in the tree as a choice between two empty branches. */
export function isTemplateCondition({ node }: NodePath): boolean {
  return node.type === 'ConditionalExpression' && bindingOf(node.test)?.role === 'condition';
}

/** It has no handler and, unless it may be `filled`, no binding of data. Nor has anything in it. A condition may choose it. */
export function isFixedElement(
  element: NodePath,
  { filled }: Pick<Pattern, 'filled'> = {},
  isOutermost = true,
): boolean {
  const isFixedAttribute = (attribute: NodePath): boolean => {
    const [name, value] = [nameOf(attribute.node), child(attribute, 'value')];
    if (!attribute.isJSXAttribute()) return /^(svg|path)$/.test(nameOf(attribute.parent));
    if (ACTS.test(name) || actsByItself(attribute.node)) return false;
    if (value && isTemplateCondition(unwrap(value))) return isOutermost;
    return !!filled || !DATA.test(name);
  };
  const isFixedPart = (part: NodePath): boolean =>
    part.isJSXElement() ? isFixedElement(part, {}, false) : unwrap(part).isJSXEmptyExpression() || isWording(part);
  return attributesOf(element).every(isFixedAttribute) && heldBy(element).every(isFixedPart);
}

/** Why a `?:`, an `&&` or a template's condition is arid, if all that it picks from is. */
export function choiceCause(choice: NodePath, causeOf: CauseOf): Cause | undefined {
  const branches = isTemplateCondition(choice) ? branchesInTemplate(choice) : branchesInCode(choice);
  const shown = branches?.flatMap(withoutWrappers) ?? [];
  const causes = shown.map((part) => (part.isJSXElement() ? causeOf(part) : undefined));
  const isPicked = (cause?: Cause): boolean => !!cause?.pattern.chosen && cause.pattern.spreads !== false;
  // What a spinner stands in for may be any icon.
  return shown.every((part, index) => isPicked(causes[index]) || isIcon(part)) ? causes.find(isPicked) : undefined;
}

function branchesInCode(choice: NodePath): NodePath[] | undefined {
  if (choice.isLogicalExpression() && choice.node.operator !== '&&') return undefined;
  const branches = ['consequent', 'alternate', 'right'].flatMap((key) => children(choice, key)).map(unwrap);
  return branches.filter((branch) => !branch.isNullLiteral());
}

/** Undefined if a branch has words of its own, which the tree does not hold, or if it lies somewhere else. */
function branchesInTemplate(condition: NodePath): NodePath[] | undefined {
  const { yes, no } = bindingOf((condition.get('test') as NodePath).node)?.branches ?? {};
  const holder = condition.parentPath as NodePath;
  const own = holder.parentPath?.isJSXAttribute() ? holder.findParent((up) => up.isJSXElement()) : undefined;
  if (!yes) return own ? [own] : undefined;
  if (no && no[0] === no[1]) return undefined;
  const range: Range = [own ? yes[0] : (condition.node.end ?? 0), (no ?? yes)[1]];
  const parts = children((own ?? holder).parentPath as NodePath, 'children').filter(({ node }) =>
    contains({ start: range[0], end: range[1] }, node),
  );
  const elements = parts.filter((part) => !isTemplateCondition(unwrap(part)));
  return hasWords(condition, range, parts) ? undefined : elements;
}

function withoutWrappers(part: NodePath): NodePath[] {
  if (!part.isJSXElement() || !PLAIN.test(nameOf(part.node.openingElement))) return [part];
  const held = heldBy(part);
  const isWrapper = held.length > 0 && !/animate-spin/.test(textOf(part.get('openingElement')));
  if (!isWrapper || !isFixedElement(part) || hasWords(part, [part.node.start ?? 0, part.node.end ?? 0], held))
    return [part];
  return held.flatMap(withoutWrappers);
}

function hasWords(from: NodePath, [start, end]: Range, parts: readonly { node: Node }[]): boolean {
  const { source } = moduleOf(from);
  const starts = [start, ...parts.map(({ node }) => node.end ?? 0)];
  const rest = starts.map((at, index) => source.slice(at, parts[index]?.node.start ?? end)).join('');
  return /[\p{L}\d]/u.test(rest.replace(NO_WORDS, ''));
}

function isIcon(part: NodePath): boolean {
  if (!part.isJSXElement() || !isFixedElement(part)) return false;
  return originOf(part.get('openingElement.name') as NodePath).names.some((name) =>
    /icons?($|[#/])|lucide/i.test(name),
  );
}
