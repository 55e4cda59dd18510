// Reads the facts of a page out of its accessibility tree, in which Playwright gives each node a line.
import { groupBy } from '../base/collections.js';
import type { Pair } from './align.js';
import { type Fact, fact } from './fact.js';

const quoted = String.raw`"(?:\\.|[^"\\])*"`;
/** Such as `- 'button "Pay: $5" [disabled]': text`. */
const linePattern = new RegExp(`^( *)- (?:'((?:[^']|'')*)'|((?:${quoted}|[^:"])*))(?::(?: (.*))?)?$`);
const keyPattern = new RegExp(String.raw`^(\S+)(?: (${quoted}|/.*/))?((?: \[[^\]]*\])*)$`);

/** A node's value is its name. Its text, its states and its link's target are facts below it. */
export function treeFacts(tree: string): Fact[] {
  const facts: Fact[] = [];
  const open: Fact[] = [];
  for (const line of tree.split('\n')) {
    const [, indent = '', quotedKey, plainKey, text] = line.match(linePattern) ?? [];
    const key = quotedKey?.replaceAll("''", "'") ?? plainKey ?? '';
    const [, role, name = '', states = ''] = key.match(keyPattern) ?? [];
    if (!role) continue;
    open.length = indent.length / 2;
    if (role === 'text' || role.startsWith('/')) {
      facts.push(fact([role], unquoted(text ?? ''), open.at(-1)));
      continue;
    }
    const node = fact([role], unquoted(name), open.at(-1));
    open.push(node);
    // A node with no name is told by what it holds.
    if (name || !(text || line.endsWith(':'))) facts.push(node);
    if (text) facts.push(fact(['text'], unquoted(text), node));
    for (const [, state = '', value = 'true'] of states.matchAll(/\[([^\]=]*)(?:=([^\]]*))?\]/g))
      facts.push(fact([`[${state}]`], value, node));
  }
  return facts;
}

/**
 * The pairs that differ. The elements within a text cut it into pieces, so where one comes or goes, the pieces differ
 * and the words do not. Such pieces are left out, unless nothing else differs.
 */
export function changedPairs(pairs: readonly Pair[]): Pair[] {
  const changed = pairs.filter(([a, b]) => a?.value !== b?.value);
  const texts = changed.filter(([a, b]) => (a ?? b)?.path[0] === 'text');
  const wordsOf = (some: readonly Pair[], side: 0 | 1): string =>
    some.map((pair) => pair[side]?.value.replaceAll(' ', '')).join('');
  const isRecut = (some: readonly Pair[]): boolean =>
    some.some(([a, b]) => !a || !b) && wordsOf(some, 0) === wordsOf(some, 1);
  const recut = new Set([...groupBy(texts, ([a, b]) => (a ?? b)?.kind).values()].filter(isRecut).flat());
  return recut.size < changed.length ? changed.filter((pair) => !recut.has(pair)) : changed;
}

function unquoted(text: string): string {
  try {
    return text.startsWith('"')
      ? JSON.parse(text.replace(/\\(\\|x)/g, (all, next) => (next === 'x' ? '\\u00' : all)))
      : text;
  } catch {
    return text;
  }
}
