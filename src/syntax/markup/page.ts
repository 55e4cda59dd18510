// Reads the code of an HTML page: its inline scripts, and attributes such as `onclick`.
import type { DefaultTreeAdapterTypes as Html, Token } from 'parse5';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import type { ScriptBlock } from '../script-blocks.js';
import { handlerName } from './attributes.js';
import { quoteEndingAt, readStatements } from './code.js';
import { htmlParser } from './parsers.js';
import { TemplateTree } from './tree.js';

const JAVASCRIPT = /^(module|(text|application)\/(javascript|ecmascript))?$/i;
/** A Content Security Policy that names scripts by their hashes lets no changed script run. */
const PINS_SCRIPTS = /'sha(256|384|512)-/;

const rangeOf = ({ startOffset, endOffset }: Token.Location): Range => [startOffset, endOffset];

function elementsOf(source: string): Html.Element[] {
  if (PINS_SCRIPTS.test(source)) return [];
  const found: Html.Element[] = [];
  const waiting: Html.Node[] = [htmlParser().parse(source, { sourceCodeLocationInfo: true })];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if ('tagName' in node) found.push(node);
    if ('childNodes' in node) for (const child of node.childNodes.toReversed()) waiting.push(child);
  }
  return found;
}

export function pageScripts(source: string): ScriptBlock[] {
  return elementsOf(source).flatMap(({ tagName, attrs, childNodes: [text] }) => {
    const attributes = Object.fromEntries(attrs.map(({ name, value }) => [name, value]));
    if (tagName !== 'script' || !text?.sourceCodeLocation || !JAVASCRIPT.test(attributes.type?.trim() ?? '')) return [];
    const [start, end] = rangeOf(text.sourceCodeLocation);
    return [{ start, end, attributes }];
  });
}

export function pageTemplates(source: string): ParsedScript[] {
  const tree = new TemplateTree(source, { language: 'html' }, false);
  const elements = elementsOf(source).flatMap(({ tagName, sourceCodeLocation: location }) => {
    const handlers = Object.entries(location?.attrs ?? {}).flatMap(([name, where]) => {
      const [start, end] = rangeOf(where);
      const quote = quoteEndingAt(source, end);
      if (!/^on[a-z]+$/.test(name) || !quote) return [];
      const attribute = handlerName(name.slice(2));
      const code: Range = [source.indexOf(quote, start) + 1, end - 1];
      return tree.attribute(
        attribute,
        [start, end],
        tree.binding(code, { role: 'action', attribute, quote }, readStatements),
      );
    });
    const tag = location?.startTag;
    return tag && handlers.length > 0 ? tree.element(tagName, rangeOf(tag), handlers, [], { isComponent: false }) : [];
  });
  const scripts = pageScripts(source).map(({ start, end }): Range => [start, end]);
  return [tree.finish([0, source.length], elements, scripts)];
}
