// Reads the markup of a Svelte component. The parser of Svelte 5 also reads the syntax of 3 and 4.
import type * as t from '@babel/types';
import type { AST } from 'svelte/compiler';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import { classToggleName, handlerName, jsxName, modifiersAt, roleOfValue } from './attributes.js';
import { svelteParser } from './parsers.js';
import type { RenderProbe } from './template.js';
import { type AttributeFacts, type BindingFacts, type Child, TemplateTree } from './tree.js';

type Part = AST.Fragment['nodes'][number];
type Attribute = AST.ElementLike['attributes'][number];

const RAW_TEXT = /(<!--[\s\S]*?-->)|(<(script|style)\b(?:"[^"]*"|'[^']*'|[^'">])*(?<!\/)>)([\s\S]*?)(?=<\/\3)/g;
const WRITE = /\sbind:(?!this)|[\w\]] [-+*/]?= |\+\+|--/;
const EVENT = /^on(?!(ce|ly|line|board\w*|e)$)([A-Za-z]{3,})$/;

/** Svelte's types leave the offsets out of its expressions. */
const rangeOf = (node: object): Range => [Reflect.get(node, 'start'), Reflect.get(node, 'end')];

export function svelteTemplates(source: string, typescript: boolean): ParsedScript[] {
  // Scripts and styles may be in languages that only a preprocessor reads. The parser would also drop a byte-order mark.
  const markup = source
    .replace(/^\uFEFF/, ' ')
    .replace(RAW_TEXT, (_, comment, tag, __, text) => comment ?? tag + ' '.repeat(text.length));
  const { fragment, instance, module, css } = svelteParser().parse(markup, { modern: true });
  const tree = new TemplateTree(source, { language: 'svelte' }, typescript);
  const others = [instance, module, css].flatMap((block) => (block ? [rangeOf(block)] : []));
  return [tree.finish([0, source.length], readFragment(tree, fragment), others)];
}

function readFragment(tree: TemplateTree, fragment: AST.Fragment | null | undefined, isSlot = false): Child[] {
  // A component can tell whether it was given any content.
  const isSole = isSlot && fragment?.nodes.filter((one) => one.type !== 'Text' || one.data.trim()).length === 1;
  return fragment?.nodes.flatMap((part) => readPart(tree, part, isSole)) ?? [];
}

function readPart(tree: TemplateTree, part: Part, isSole: boolean): Child[] {
  const within = (...fragments: (AST.Fragment | null | undefined)[]): Child[] =>
    fragments.flatMap((one) => readFragment(tree, one));
  const bound = (expression: object, facts: BindingFacts): Child[] => tree.binding(rangeOf(expression), facts);
  switch (part.type) {
    case 'Comment':
      tree.comment(part.data, rangeOf(part));
      return [];
    case 'ExpressionTag':
      return bound(part.expression, { role: 'text' });
    case 'HtmlTag':
      return bound(part.expression, { role: 'text', htmlTag: rangeOf(part) });
    case 'ConstTag':
      return part.declaration.declarations.flatMap(({ init }) => (init ? bound(init, { role: 'value' }) : []));
    case 'RenderTag': {
      const call = part.expression.type === 'ChainExpression' ? part.expression.expression : part.expression;
      const given = call.arguments.flatMap((argument) => bound(argument, { role: 'value' }));
      // What a snippet renders can be left out as a component can.
      const name = call.callee.type === 'Identifier' ? call.callee.name : 'snippet';
      const probe = isSole ? undefined : gateAt(part.start);
      return [tree.element(name, rangeOf(part), [], given, { isComponent: true, probe })];
    }
    case 'IfBlock': {
      const no = rangeOfAll(part.alternate);
      const yes: Range = [rangeOf(part.test)[1], no?.[0] ?? part.end];
      return [
        ...bound(part.test, { role: 'condition', branches: { yes, no }, isElseIf: part.elseif }),
        ...within(part.consequent),
        ...(no
          ? readElse(tree, no, within(part.alternate), { at: no[0] - 1, open: ' if !(', close: ')', after: '' })
          : []),
      ];
    }
    case 'EachBlock': {
      const writesItems = WRITE.test(tree.source.slice(...rangeOf(part)));
      const list = bound(part.expression, { role: 'list', writesItems });
      const no = rangeOfAll(part.fallback);
      return [...list, ...within(part.body), ...(no ? readElse(tree, no, within(part.fallback), gateAt(no[0])) : [])];
    }
    case 'AwaitBlock':
      return [
        ...bound(part.expression, { role: 'value', attribute: 'await' }),
        ...within(part.pending, part.then, part.catch),
      ];
    case 'KeyBlock':
      return [...bound(part.expression, { role: 'value' }), ...within(part.fragment)];
    case 'SnippetBlock':
      return within(part.body);
    default:
      return 'attributes' in part && part.type !== 'SvelteOptions' ? [readElement(tree, part, isSole)] : [];
  }
}

/** `content` is all that follows an `{:else}`, or else an `{:else if}` with its branches. */
function readElse(tree: TemplateTree, [start, end]: Range, content: Child[], gate: RenderProbe): Child[] {
  const opening = '{:else}';
  if (!tree.source.endsWith(opening, start) || tree.source.startsWith('{:', start)) return content;
  return [tree.elseBlock([start - opening.length, end], content, gate)];
}

function rangeOfAll(fragment: AST.Fragment | null | undefined): Range | undefined {
  const [first, last] = [fragment?.nodes[0], fragment?.nodes.at(-1)];
  return first && last && [first.start, last.end];
}

/** A condition that leaves out what begins there. */
function gateAt(at: number): RenderProbe {
  return { at, open: '{#if !(', close: ')}', after: '{/if}' };
}

function readElement(tree: TemplateTree, element: AST.ElementLike, isSole: boolean): t.JSXElement {
  const { name, start } = element;
  const isComponent = element.type === 'Component';
  const has = (wanted: string): boolean => element.attributes.some((one) => 'name' in one && one.name === wanted);
  // A component reads its props only when it needs them, so its probe is a block before it.
  const takesBlock = isComponent && !has('slot');
  const probe: RenderProbe | undefined = takesBlock
    ? { at: start, open: '{#if void[', close: ']}{/if}' }
    : element.type === 'RegularElement'
      ? { at: start + name.length + 1, open: ' data-waylay={void[', close: ']}' }
      : undefined;
  // What a slot or a `<svelte:component>` renders can be left out as a component can.
  const rendersOther = isComponent || /^(SlotElement|SvelteComponent)$/.test(element.type);
  const gate = rendersOther && !isSole && !has('slot') && !has('this') ? gateAt(start) : undefined;
  const attributes = element.attributes.flatMap((attribute) => readAttribute(tree, attribute, isComponent, probe));
  const children = readFragment(tree, element.fragment, isComponent);
  return tree.element(name, rangeOf(element), attributes, children, { isComponent: rendersOther, probe: gate });
}

function readAttribute(
  tree: TemplateTree,
  node: Attribute,
  onComponent: boolean,
  probe?: RenderProbe,
): t.JSXAttribute[] {
  const range = rangeOf(node);
  const text = tree.source.slice(...range);
  const holding = (
    attribute: string,
    role: BindingFacts['role'] | undefined,
    expressions: readonly object[],
    facts?: AttributeFacts,
  ): t.JSXAttribute[] => {
    const shorthand = text.includes('=') ? undefined : { range, name: text.replace(/[{}\s]/g, '') };
    const isProp = onComponent && node.type === 'Attribute';
    const values = role
      ? expressions.flatMap((one) => tree.binding(rangeOf(one), { role, attribute, shorthand, isProp }))
      : [];
    return [tree.attribute(attribute, range, values, facts)];
  };
  switch (node.type) {
    case 'OnDirective':
      // With no handler, it passes the event on to the parent.
      return node.expression
        ? holding(handlerName(node.name), 'handler', [node.expression], {
            modifiers: modifiersAt(tree.source, range[0]),
            probe,
          })
        : holding(handlerName(node.name), 'handler', [], { isDirective: true, probe });
    case 'StyleDirective': {
      const shown = node.value === true || Array.isArray(node.value) ? [] : [node.value.expression];
      return /^(display|visibility)$/.test(node.name) ? holding(node.name, 'value', shown) : [];
    }
    case 'ClassDirective':
      return holding(classToggleName(node.name), 'value', text.includes('=') ? [node.expression] : []);
    case 'UseDirective': {
      const [name, given] = [`use:${node.name}`, node.expression];
      // The action calls the function on some event, as `use:enhance` does when its form is sent.
      if (given?.type.endsWith('FunctionExpression')) return holding(name, 'handler', [given]);
      // `enhance` is dropped as one of a form's attributes, and stored marks know it by that.
      if (!given || node.name === 'enhance')
        return [tree.attribute(name, range, [], { literal: { text: '', range: [range[1], range[1]] }, probe })];
      // An action may well throw if it is given nothing, so it is dropped whole.
      return holding(name, 'value', given.type === 'ObjectExpression' ? [given] : [], { isDirective: true, probe });
    }
    case 'AttachTag': {
      // It is named as the action of the same name would be, so that one rule serves both.
      const name = /^\{@attach\s+(\w*)/.exec(text)?.[1] ?? '';
      const values = tree.binding(rangeOf(node.expression), { role: 'value', attribute: 'the attachment' });
      return [tree.attribute(`use:${name}`, range, values)];
    }
    case 'BindDirective': {
      const shows = onComponent ? node.name !== 'this' : /^(value|checked|open)$/.test(node.name);
      const shown = `${node.name}={${tree.source.slice(...rangeOf(node.expression))}}`;
      const oneWay = shows ? shown : /^(group|files)$/.test(node.name) ? '' : undefined;
      // Of a getter and a setter, the setter is a handler.
      return node.expression.type === 'SequenceExpression'
        ? holding(`bind:${node.name}`, 'handler', node.expression.expressions.slice(1))
        : [tree.attribute(`bind:${node.name}`, range, [], { oneWay, probe })];
    }
    case 'Attribute': {
      const pieces = node.value === true ? [] : [node.value].flat();
      const expressions = pieces.flatMap((piece) => (piece.type === 'ExpressionTag' ? [piece.expression] : []));
      const event = EVENT.exec(node.name)?.[2];
      const name = event ? handlerName(event) : jsxName(node.name);
      if (expressions.length > 0)
        return holding(name, pieces.length > 1 ? 'text' : event ? 'handler' : roleOfValue(name), expressions);
      const at: Range = pieces[0] ? rangeOf(pieces[0]) : [range[1], range[1]];
      return [tree.attribute(name, range, [], { literal: { text: tree.source.slice(...at), range: at }, probe })];
    }
    default:
      return [];
  }
}
