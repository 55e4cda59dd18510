// Reads the facts of a body, of a command's output or of a row.
import { stripVTControlCharacters } from 'node:util';
import { type DefaultTreeAdapterTypes, parse } from 'parse5';
import { type Fact, fact } from './fact.js';

/** Below this depth, a value is one fact. */
const maxDepth = 20;
/** Those that a user meets. Others, such as `class` and `src`, change with the build. */
const shownAttribute = /^(?:href|action|value|alt|title|placeholder|disabled|checked|selected|hidden|aria-label)$/;
/** A frame of a stack trace. It moves with any edit, and with the event loop's turn, so it says nothing of the app's behaviour. */
const stackFrame = /^\s*at (?:.*:\d+:\d+\)?|.* \((?:native|<anonymous>|index \d+)\))(?: \{)?$/;

export function bodyFacts(body: string, contentType: string): Fact[] {
  // Code and a framework's own data hold the names of a build's files.
  if (/javascript|text\/x-component/.test(contentType)) return [];
  if (/html/.test(contentType) && /<[a-z]/i.test(body)) return htmlFacts(body);
  return textFacts(body, 'body');
}

/** JSON has a fact for each of its values, written as JSON. Other text has one for each line, with its number. */
export function textFacts(text: string, name: string): Fact[] {
  try {
    if (/^\s*[[{]/.test(text)) return jsonFacts(JSON.parse(text), [name]);
  } catch {
    // It only began like JSON, or was cut off.
  }
  const lines =
    text === ''
      ? []
      : stripVTControlCharacters(text)
          .replace(/\r?\n$/, '')
          .split(/\r?\n/);
  return lines.flatMap((line, index) => (stackFrame.test(line) ? [] : fact([name, 'line', `${index + 1}`], line)));
}

function withoutFrames(text: string): string {
  return text
    .split('\n')
    .filter((line) => !stackFrame.test(line))
    .join('\n');
}

function jsonFacts(value: unknown, path: readonly string[]): Fact[] {
  if (typeof value === 'string')
    return stackFrame.test(value) ? [] : [fact(path, JSON.stringify(withoutFrames(value)))];
  const entries = typeof value === 'object' && value && path.length < maxDepth ? Object.entries(value) : [];
  if (entries.length === 0) return [fact(path, JSON.stringify(value))];
  if (!Array.isArray(value)) entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, inner]) => jsonFacts(inner, [...path, key]));
}

function htmlFacts(html: string): Fact[] {
  const facts: Fact[] = [];
  const left: [DefaultTreeAdapterTypes.Node, string][] = [[parse(html), '']];
  for (let next = left.pop(); next; next = left.pop()) {
    const [node, parent] = next;
    if (/^(?:script|style|link)$/.test(node.nodeName)) continue;
    const text = 'value' in node ? withoutFrames(node.value).replace(/\s+/g, ' ').trim() : '';
    if (text) facts.push(fact(['body', `<${parent}>`], text));
    for (const { name, value } of 'attrs' in node ? node.attrs : [])
      if (shownAttribute.test(name)) facts.push(fact(['body', `<${node.nodeName} ${name}>`], value));
    for (const child of 'childNodes' in node ? node.childNodes.toReversed() : []) left.push([child, node.nodeName]);
  }
  return facts;
}
