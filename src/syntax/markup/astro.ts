// Reads an Astro file: its frontmatter, its scripts and the expressions of its markup.
import type { AttributeNode, Node, TagLikeNode, TextNode } from '@astrojs/compiler/types';
import type * as t from '@babel/types';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import type { ScriptBlock } from '../script-blocks.js';
import { readAroundMarkup } from './astro-code.js';
import { jsxName, roleOfValue } from './attributes.js';
import { astroParser } from './parsers.js';
import type { RenderProbe } from './template.js';
import { type Child, TemplateTree } from './tree.js';

/** Without `client:only`, a component may not render on the server at all. */
const HYDRATES = /^client:(load|idle|visible)$/;

const isTag = (node: Node): node is TagLikeNode => 'attributes' in node;
const isText = (node: Node): node is TextNode => node.type === 'text';

/** The parser counts bytes, and is exact only about where a text, a tag or an attribute starts. */
class AstroFile {
  readonly root: Node;
  readonly #offsets: number[] = [];

  constructor(readonly source: string) {
    this.root = astroParser().parse(source, { position: true }).ast;
    let index = 0;
    for (const character of source) {
      for (let bytes = Buffer.byteLength(character); bytes > 0; bytes--) this.#offsets.push(index);
      index += character.length;
    }
  }

  startOf({ position }: Node | AttributeNode): number {
    return this.#offsets[position?.start.offset ?? -1] ?? this.source.length;
  }

  /** Undefined if the text is not where the parser says. */
  rangeOf(node: TextNode): Range | undefined {
    const start = this.startOf(node);
    return this.source.startsWith(node.value, start) ? [start, start + node.value.length] : undefined;
  }

  /** The node and all below it. */
  nodesIn(node: Node = this.root): Node[] {
    return [node, ...('children' in node ? node.children.flatMap((child) => this.nodesIn(child)) : [])];
  }
}

export function astroScripts(source: string): ScriptBlock[] {
  return scriptsOf(new AstroFile(source));
}

function scriptsOf(file: AstroFile): ScriptBlock[] {
  return file.nodesIn().flatMap((node): ScriptBlock[] => {
    if (node.type === 'frontmatter') {
      const start = file.source.indexOf(node.value, file.source.indexOf('---') + 3);
      return start < 0 ? [] : [{ start, end: start + node.value.length, attributes: { lang: 'ts' } }];
    }
    if (!isTag(node) || node.name !== 'script') return [];
    const [range] = node.children.filter(isText).map((text) => file.rangeOf(text));
    const attributes = Object.fromEntries(node.attributes.map(({ name, value }) => [name, value]));
    const isCode = /^(module|text\/javascript)?$/.test(attributes.type ?? '');
    // Astro compiles a script only if its tag has no attributes.
    const lang = node.attributes.length === 0 ? 'ts' : 'js';
    return range && isCode ? [{ start: range[0], end: range[1], attributes: { ...attributes, lang } }] : [];
  });
}

export function astroTemplates(source: string): ParsedScript[] {
  const file = new AstroFile(source);
  const tree = new TemplateTree(source, { language: 'astro' }, true);
  const scripts = scriptsOf(file).map(({ start, end }): Range => [start, end]);
  const nodes = file.nodesIn();
  // What is handed to a component or stands in an expression cannot be put under a condition as it is.
  const inPlainMarkup = new Set(
    nodes.flatMap((node) => (node.type === 'root' || node.type === 'element' ? node.children : [])),
  );
  // Where an element ends is not known, so the tree is flat: opening tags and expressions, side by side.
  const parts = nodes.flatMap((node): Child[] => {
    if (node.type === 'comment') {
      const start = source.lastIndexOf('<!--', file.startOf(node));
      tree.comment(node.value, [start, source.indexOf('-->', start) + 3]);
    }
    if (node.type === 'expression') return readExpression(file, tree, node.children);
    return isTag(node) && !/^(script|style)$/.test(node.name) ? readTag(file, tree, node, inPlainMarkup.has(node)) : [];
  });
  return [
    tree.finish(
      [0, source.length],
      parts.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0)),
      scripts,
    ),
  ];
}

function readExpression(file: AstroFile, tree: TemplateTree, children: readonly Node[]): Child[] {
  const texts = children.filter(isText).map((text) => file.rangeOf(text));
  if (!texts.every((range) => range !== undefined) || !texts[0] || children[0]?.type !== 'text') return [];
  if (children.length === 1) return tree.binding(texts[0], { role: 'text' });
  const last = children.at(-1) as Node;
  const lastStart = Math.max(...file.nodesIn(last).map((node) => file.startOf(node)));
  const end = isText(last) ? undefined : file.source.indexOf('}', lastStart) + 1;
  return readAroundMarkup(tree, texts, end);
}

function readTag(file: AstroFile, tree: TemplateTree, node: TagLikeNode, canBeLeftOut: boolean): t.JSXElement[] {
  const { name } = node;
  // A tag that closes itself is said to start after its `<`.
  const start = file.source.lastIndexOf('<', file.startOf(node));
  if (!name || !file.source.startsWith(`<${name}`, start)) return [];
  const at = start + name.length + 1;
  const probe = probeOf(node, at);
  const attributes = node.attributes.flatMap((attribute) => readAttribute(file, tree, attribute, probe));
  const end = Math.max(at, ...attributes.map((one) => one.end ?? 0));
  const isComponent = node.type === 'component' || name === 'slot';
  const closing = isComponent && canBeLeftOut ? /^\s*\/>/.exec(file.source.slice(end, end + 200))?.[0] : undefined;
  const gate = closing ? { at: start, open: '{!(', close: ') && ', after: '}' } : undefined;
  return [tree.element(name, [start, end + (closing?.length ?? 0)], attributes, [], { isComponent, probe: gate })];
}

/** A component could tell that it has one more prop, so its probe spreads an empty object. */
function probeOf({ type, name }: TagLikeNode, at: number): RenderProbe | undefined {
  if (type === 'fragment' || name === 'slot') return undefined;
  return type === 'element'
    ? { at, open: ' data-waylay={void[', close: ']}' }
    : { at, open: ' {...(void[', close: '], {})}' };
}

function readAttribute(
  file: AstroFile,
  tree: TemplateTree,
  node: AttributeNode,
  probe?: RenderProbe,
): t.JSXAttribute[] {
  const { kind, name, value } = node;
  const start = file.startOf(node);
  const spelling = {
    expression: `${name}={${value}}`,
    quoted: `${name}=${node.raw}`,
    empty: name,
    shorthand: `${name}}`,
  }[kind as string];
  if (!spelling || !file.source.startsWith(spelling, start)) return [];
  const end = start + spelling.length;
  if (HYDRATES.test(name)) return [tree.attribute(name, [start, end], [], { isDirective: true, probe })];
  if (/^(client|server|transition|is|define):/.test(name)) return [];
  const attribute = name === 'class:list' ? 'class' : jsxName(name);
  const role = name.startsWith('set:') ? 'text' : roleOfValue(attribute);
  if (kind === 'quoted' || kind === 'empty') {
    const range: Range = kind === 'empty' ? [end, end] : [start + name.length + 2, end - 1];
    return [
      tree.attribute(attribute, [start, end], [], { literal: { text: file.source.slice(...range), range }, probe }),
    ];
  }
  const isShort = kind === 'shorthand';
  const range: Range = [isShort ? start - 1 : start, end];
  if (!role || (isShort && file.source[range[0]] !== '{')) return [];
  const code: Range = [isShort ? start : start + name.length + 2, end - 1];
  return [
    tree.attribute(
      attribute,
      range,
      tree.binding(code, { role, attribute, shorthand: isShort ? { range, name } : undefined }),
    ),
  ];
}
