// Gives each break of a file an id that survives reformatting, and edits elsewhere in the file.

import { hash } from 'node:crypto';
import * as t from '@babel/types';
import { countWhile, rangeOf } from '../syntax/code/lines.js';
import { isCall, nameOf } from '../syntax/code/syntax.js';
import type { Tokens } from '../syntax/code/tokens.js';
import { type Word, wordsOf } from '../syntax/code/words.js';
import { templateOf } from '../syntax/markup/template.js';
import type { Break } from '../syntax/operator.js';
import { childrenOf } from '../syntax/parse.js';
import type { NodePath } from '../syntax/traverse.js';

const ID_LENGTH = 10;
/** Enough to tell nodes apart, while a long literal keeps its id when its tail is edited. */
const MAX_WORDS = 40;

export class Ids {
  readonly #words: readonly Word[];
  readonly #trails = new Map<t.Node, string>();
  readonly #occurrences = new Map<string, number>();
  /** A node's breaks come one after another. */
  #last?: { readonly node: t.Node; readonly code: readonly string[] };

  constructor(
    private readonly file: string,
    tokens: Tokens,
  ) {
    this.#words = wordsOf(tokens);
  }

  /**
   * Call it for every break under one trail, in source order: equal breaks are told apart by their count. Most are only
   * counted, so the id is worked out on demand.
   */
  next(operator: string, { nodePath, description }: Break): () => string {
    if (this.#last?.node !== nodePath.node) this.#last = { node: nodePath.node, code: this.#code(nodePath.node) };
    const key = JSON.stringify([this.file, this.trail(nodePath.parentPath), operator, description, this.#last.code]);
    const occurrence = this.#occurrences.get(key) ?? 0;
    this.#occurrences.set(key, occurrence + 1);
    return () => hash('sha256', `${key}${occurrence}`).slice(0, ID_LENGTH);
  }

  /** The names of all that encloses a node, such as `/checkout/total/reduce`. */
  trail(path: NodePath | null): string {
    if (!path) return '';
    let trail = this.#trails.get(path.node);
    if (trail === undefined) {
      const name = labelOf(path.node);
      trail = this.trail(path.parentPath) + (name && `/${name}`);
      this.#trails.set(path.node, trail);
    }
    return trail;
  }

  #code(node: t.Node): string[] {
    const [start, stop] = [rangeOf(node)[0], bodyStart(node) ?? rangeOf(node)[1]];
    const first = countWhile(this.#words, ({ offset }) => offset < start);
    const end = Math.min(
      first + MAX_WORDS,
      countWhile(this.#words, ({ offset }) => offset < stop),
    );
    return this.#words.slice(first, end).map(({ text }) => text);
  }
}

function labelOf(node: t.Node): string {
  if (templateOf(node)) return '<template>';
  if (isCall(node)) {
    // A route or a listener is known by its first argument.
    const [first, ...rest] = node.arguments;
    const isKeyed = t.isStringLiteral(first) && rest.some((argument) => t.isFunction(argument));
    return isKeyed ? `${nameOf(node)}(${first.value})` : nameOf(node);
  }
  if (t.isAssignmentExpression(node) || t.isAssignmentPattern(node)) return nameOf(node.left);
  return 'id' in node && node.id ? nameOf(node.id) : nameOf(node);
}

/** Where the first block or JSX body below a node opens. What they hold counts as elsewhere in the file. */
function bodyStart(node: t.Node): number | undefined {
  if (t.isBlockStatement(node) || t.isClassBody(node)) return rangeOf(node)[0];
  if (t.isJSXOpeningElement(node)) return rangeOf(node.name)[1];
  for (const child of childrenOf(node)) {
    const start = bodyStart(child);
    if (start !== undefined) return start;
  }
  return undefined;
}
