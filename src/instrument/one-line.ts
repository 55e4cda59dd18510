// Prints parsed code on one line with the same meaning, so that a copy of it moves no line of the file.
import type { Node, TaggedTemplateExpression } from '@babel/types';
import { descendants, endOf, startOf, textOf } from './cursor.js';
import type { Fragment } from './fragment.js';
import { PROBE } from './probe-calls.js';
import { unterminated } from './semicolons.js';

export interface Rewrite {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const BREAKS = new RegExp(`[ \\t]*(?:${LINE_BREAK.source})\\s*`, 'g');

/** `extra` rewrites are made too. Where two start together, they come in the order given and before a semicolon. */
export function onOneLine(fragment: Omit<Fragment, 'nodes'>, root: Node, extra: readonly Rewrite[] = []): string {
  const { source, comments } = fragment;
  const nodes = LINE_BREAK.test(textOf(source, root)) || root.type.endsWith('Statement') ? descendants(root) : [];
  const tagged = nodes.filter((node) => node.type === 'TaggedTemplateExpression');
  const called = tagged.filter(({ quasi }) => quasi.quasis.some(({ value }) => LINE_BREAK.test(value.raw)));
  const rewritten = new Set<Node>(called.flatMap(({ quasi }) => quasi.quasis));
  const attributes = new Set<unknown>(nodes.map((node) => node.type === 'JSXAttribute' && node.value));
  const rewrites = [
    ...extra,
    ...unterminated(source, nodes).map((node) => insertion(endOf(node), ';')),
    ...called.flatMap(templateAsCall),
    ...nodes.flatMap((node) => (rewritten.has(node) ? [] : tokenOnOneLine(source, node, attributes.has(node)))),
    ...comments
      .filter((comment) => startOf(root) <= startOf(comment) && endOf(comment) <= endOf(root))
      .filter(({ type, value }) => type === 'CommentLine' || LINE_BREAK.test(value))
      .map((comment) => ({ start: startOf(comment), end: endOf(comment), text: ' ' })),
  ].sort((a, b) => a.start - b.start || a.end - b.end);

  let joined = '';
  let done = startOf(root);
  for (const { start, end, text } of [...rewrites, insertion(endOf(root), '')]) {
    joined += source.slice(done, start).replace(BREAKS, ' ') + text;
    done = end;
  }
  return joined;
}

export const insertion = (at: number, text: string): Rewrite => ({ start: at, end: at, text });

/** Folds the tokens in which a line break is data. */
function tokenOnOneLine(source: string, node: Node, inJsx: boolean): Rewrite[] {
  if (!/^(TemplateElement|StringLiteral|DirectiveLiteral|JSXText)$/.test(node.type)) return [];
  const raw = textOf(source, node);
  if (!LINE_BREAK.test(raw)) return [];
  const text = node.type === 'JSXText' ? jsxText(raw) : inJsx ? asEntities(raw) : escapeBreaks(raw);
  return [{ start: startOf(node), end: endOf(node), text }];
}

function escapeBreaks(raw: string): string {
  return raw.replace(/\\(\r\n|[\s\S])|\r\n|[\n\r\u2028\u2029]/g, (match, escaped?: string) => {
    if (escaped) return LINE_BREAK.test(escaped) ? '' : match;
    return /[\r\n]/.test(match) ? '\\n' : `\\u${match.charCodeAt(0).toString(16)}`;
  });
}

/** JSX trims each line, and joins those that are left with a space. */
function jsxText(raw: string): string {
  const lines = raw.split(/[ \t]*(?:\r\n|[\n\r])[ \t]*/);
  return asEntities(lines.filter(Boolean).join(' '));
}

function asEntities(raw: string): string {
  return raw.replace(/\r\n/g, '\n').replace(/[\n\r\u2028\u2029]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * A tag can see an escape in `raw`, so it is called with strings made by hand. Tags also cache by the identity of those
 * strings, so they are kept on the probe, which is there whenever a mutated arm runs.
 */
function templateAsCall({ quasi }: TaggedTemplateExpression): Rewrite[] {
  const list = (form: 'raw' | 'cooked'): string =>
    escapeBreaks(JSON.stringify(quasi.quasis.map(({ value }) => value[form])));
  const kept = `${PROBE}[${JSON.stringify(list('raw'))}]`;
  const strings = `${kept}||(${kept}=(s=>(s.raw=${list('raw')},s))(${list('cooked')}))`;
  return quasi.quasis.map((element, index) => ({
    start: startOf(element) - 1,
    end: endOf(element) + (element.tail ? 1 : 2),
    text: (index === 0 ? `(${strings}` : ')') + (element.tail ? ')' : ',('),
  }));
}
