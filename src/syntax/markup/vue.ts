// Reads the template of a Vue component.
import * as t from '@babel/types';
import type { AttributeNode, DirectiveNode, ElementNode, Node, TemplateChildNode } from '@vue/compiler-dom';
import { isMember, unwrapped } from '../code/syntax.js';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import { checksAccess, handlerName, jsxName, modifiersAt, roleOfValue } from './attributes.js';
import { quoteEndingAt, type ReadCode, readExpression, readStatements } from './code.js';
import { vueParser } from './parsers.js';
import type { RenderProbe } from './template.js';
import { type BindingFacts, type Child, TemplateTree } from './tree.js';

/** Tags that render no element of their own. */
const BUILT_IN = /^(template|slot|component|transition(-?group)?|keep-?alive|teleport|suspense)$/i;
const STRUCTURAL = /^(if|else-if|else|for|slot)$/;

const rangeOf = ({ loc }: Node): Range => [loc.start.offset, loc.end.offset];
const isElement = (node: TemplateChildNode): node is ElementNode => 'tag' in node;
const isDirective = (prop: AttributeNode | DirectiveNode): prop is DirectiveNode => 'modifiers' in prop;
const directivesOf = ({ props }: ElementNode): string[] => props.filter(isDirective).map(({ name }) => name);

export function vueTemplates(source: string, typescript: boolean): ParsedScript[] {
  const { children } = vueParser().parse(source, { parseMode: 'sfc', comments: true, onError: () => {} });
  const template = children.filter(isElement).find(({ tag }) => tag === 'template');
  if (!template) return [];
  const tree = new TemplateTree(source, { language: 'vue' }, typescript);
  return [tree.finish(rangeOf(template), readChildren(tree, template))];
}

function readChildren(tree: TemplateTree, { children }: ElementNode): Child[] {
  const { NodeTypes } = vueParser();
  return children.flatMap((node, index): Child[] => {
    if (node.type === NodeTypes.COMMENT) tree.comment(node.content, rangeOf(node));
    if (node.type === NodeTypes.INTERPOLATION)
      return tree.binding(rangeOf(node.content), { role: 'text' }, withoutFilter);
    return isElement(node) ? [readElement(tree, node, () => elseAfter(children, index))] : [];
  });
}

/** The `v-else-if` and `v-else` elements that follow one. */
function elseAfter(siblings: readonly TemplateChildNode[], index: number): Range | undefined {
  const later = siblings.slice(index + 1).filter(isElement);
  const stop = later.findIndex((one) => !directivesOf(one).some((name) => name.startsWith('else')));
  const [first, last] = [later[0], stop < 0 ? later.at(-1) : later[stop - 1]];
  return first && last && [rangeOf(first)[0], rangeOf(last)[1]];
}

function readElement(tree: TemplateTree, element: ElementNode, otherwise: () => Range | undefined): t.JSXElement {
  const { tag, props } = element;
  const range = rangeOf(element);
  const at = range[0] + tag.length + 1;
  const isComponent = element.tagType === vueParser().ElementTypes.COMPONENT && !BUILT_IN.test(tag);
  // Vue keeps a hook such as this for itself: it reaches neither the page nor a component's attributes.
  const probe = BUILT_IN.test(tag) ? undefined : { at, open: ' :onVnodeBeforeUnmount="void[', close: ']"' };
  const attributes = props.flatMap((prop) => {
    if (isDirective(prop)) return readDirective(tree, prop, { element, isComponent, otherwise, probe });
    const text = prop.value?.content ?? '';
    const end = rangeOf(prop)[1] - (prop.value && quoteEndingAt(tree.source, rangeOf(prop)[1]) ? 1 : 0);
    const literal = { text, range: [end - text.length, end] as const };
    const isExact = tree.source.slice(...literal.range) === text;
    return tree.attribute(jsxName(prop.name), rangeOf(prop), [], isExact ? { literal, probe } : {});
  });
  return tree.element(tag, range, attributes, readChildren(tree, element), {
    // What a slot or a `<component>` renders can be left out as a component can.
    isComponent: isComponent || /^(slot|component)$/.test(tag),
    isElse: directivesOf(element).includes('else'),
    probe: gateOf(element, at),
  });
}

/** A condition that leaves the element out. `at` is the end of its tag's name. */
function gateOf(element: ElementNode, at: number): RenderProbe | undefined {
  const structural = element.props.filter(isDirective).filter(({ name }) => STRUCTURAL.test(name));
  if (structural.length > 1 || element.props.some(({ name }) => name === 'ref')) return undefined;
  const [only] = structural;
  if (!only) return { at, open: ' v-if="!(', close: ')"', after: '' };
  // `v-else` becomes `v-else-if`.
  return only.loc.source === 'v-else' ? { at: rangeOf(only)[1], open: '-if="!(', close: ')"', after: '' } : undefined;
}

interface Owner {
  readonly element: ElementNode;
  readonly isComponent: boolean;
  readonly otherwise: () => Range | undefined;
  readonly probe?: RenderProbe;
}

function readDirective(tree: TemplateTree, directive: DirectiveNode, owner: Owner): t.JSXAttribute[] {
  const { name, arg, exp, forParseResult } = directive;
  const range = rangeOf(directive);
  const quote = quoteEndingAt(tree.source, range[1]);
  const argument = arg && 'isStatic' in arg && arg.isStatic ? arg.content : undefined;
  const { probe } = owner;
  const modifiers = name === 'bind' ? [] : modifiersAt(tree.source, range[0]);
  const guards = checksAccess(`v-${name}`);
  if (!exp && (guards || modifiers.length > 0))
    return [tree.attribute(argument ? handlerName(argument) : `v-${name}`, range, [], { isDirective: true, probe })];
  if (!exp) return readShorthand(tree, directive);
  if (!quote) return [];
  const holding = (attribute: string, facts: BindingFacts, code: Node = exp): t.JSXAttribute[] => {
    const values = tree.binding(rangeOf(code), { ...facts, attribute, quote }, withoutFilter);
    return [tree.attribute(attribute, range, values, { isDirective: guards, probe })];
  };
  switch (name) {
    case 'if':
    case 'else-if':
      return holding('v-if', {
        role: 'condition',
        branches: { yes: rangeOf(owner.element), no: owner.otherwise() },
        isElseIf: name === 'else-if',
      });
    case 'show':
      return holding('v-show', { role: 'condition' });
    case 'for':
      return forParseResult ? holding('v-for', { role: 'list' }, forParseResult.source) : [];
    case 'html':
    case 'text':
      return holding(`v-${name}`, { role: 'text' });
    case 'model':
      return [
        tree.attribute('v-model', range, [], {
          oneWay: oneWay(owner, argument, quote + exp.loc.source + quote),
          modifiers,
          probe,
        }),
      ];
    case 'on': {
      if (!arg) return [];
      const attribute = handlerName(argument ?? 'event');
      const facts = (node: t.Node): BindingFacts => ({
        role: isHandlerValue(node) ? 'handler' : 'action',
        attribute,
        quote,
      });
      return [tree.attribute(attribute, range, tree.binding(rangeOf(exp), facts, readEventCode), { modifiers, probe })];
    }
    case 'slot':
    case 'memo':
      return [];
    default: {
      const attribute = name === 'bind' && argument ? jsxName(argument) : `v-${name}`;
      const role = roleOfValue(attribute);
      // `$attrs` only passes on what the parent has said.
      return role && exp.loc.source !== '$attrs' ? holding(attribute, { role }) : [];
    }
  }
}

/** `:open` stands for `:open="open"`. */
function readShorthand(tree: TemplateTree, directive: DirectiveNode): t.JSXAttribute[] {
  const [, name] = /^:([A-Za-z_$][\w$]*)$/.exec(directive.loc.source) ?? [];
  const role = name && roleOfValue(name);
  if (!name || !role) return [];
  const range = rangeOf(directive);
  const facts = { role, attribute: name, quote: '"', shorthand: { range, name } };
  return [tree.attribute(name, range, tree.binding([range[0] + 1, range[1]], facts))];
}

/** Vue calls a function or a path to one with the event, and runs any other code as it stands. */
export function isHandlerValue(node: t.Node): boolean {
  const bare = unwrapped(node);
  return t.isFunction(bare) || t.isIdentifier(bare) || isMember(bare);
}

const readEventCode: ReadCode = (file, range) => {
  const code = readExpression(file, range) ?? readStatements(file, range);
  const isAmbiguous =
    file.source
      .slice(...range)
      .trimEnd()
      .endsWith(';') || code?.expressions.length !== 1;
  return isAmbiguous && code?.expressions.some(isHandlerValue) ? undefined : code;
};

/** In Vue 2, `|` applies a filter, and only at the top of an expression. */
const withoutFilter: ReadCode = (file, range) => {
  const code = readExpression(file, range);
  return /(?<!\|)\|(?!\|)/.test(file.source.slice(...range).replace(/'[^']*'|`[^`]*`/g, '')) ? undefined : code;
};

function oneWay({ element, isComponent }: Owner, argument: string | undefined, value: string): string {
  if (isComponent) return `:${argument ?? 'modelValue'}=${value}`;
  const type = element.props.find((prop) => prop.name === 'type') as AttributeNode | undefined;
  // The value of a box is what it stands for, and not whether it is ticked.
  const hasOwnValue =
    /^(checkbox|radio)$/.test(type?.value?.content ?? '') ||
    /\s:?(value|multiple)\b/.test(element.props.map(({ loc }) => ` ${loc.source}`).join(''));
  return hasOwnValue ? '' : `:value=${value}`;
}
