// A file's tokens, without its comments, to be looked up by offset.
import type { Node } from '@babel/types';
import type { Range } from '../operator.js';
import type { ParsedScript, ParsedSource } from '../parse.js';
import { contains, countWhile, rangeOf } from './lines.js';

export interface Token {
  readonly start: number;
  readonly end: number;
  /** Babel's name for its kind: `name`, `string`, `num`, `jsxText`, or the punctuation itself. */
  readonly label: string;
  readonly value: unknown;
}

type BabelToken = Omit<Token, 'label'> & { type: string | { label: string } };

function tokensOf({ ast }: ParsedScript): Token[] {
  const tokens: Token[] = [];
  for (const { type, start, end, value } of (ast.tokens ?? []) as BabelToken[]) {
    if (typeof type !== 'string' && start !== end) tokens.push({ start, end, value, label: type.label });
  }
  return tokens;
}

export class Tokens {
  readonly all: readonly Token[];
  readonly source: string;
  /** The quotation mark that most of the file's strings have. */
  readonly quote: 'single' | 'double';

  constructor({ scripts, source }: ParsedSource) {
    this.source = source;
    // A string that holds a template gives way to the template's own tokens.
    const inline = scripts.flatMap(({ template, ast }) => (template?.delimiter ? [rangeOf(ast.program)] : []));
    const isOwn = ({ start, end }: Token): boolean => !inline.some((range) => contains([start, end], range));
    const read = scripts.map((script) => ({
      script,
      tokens: script.template || inline.length === 0 ? tokensOf(script) : tokensOf(script).filter(isOwn),
    }));
    // A template's tokens lie before, between or inside those of the scripts.
    this.all = ([] as Token[]).concat(...read.map(({ tokens }) => tokens)).sort((a, b) => a.start - b.start);
    const isString = ({ label, start }: Token): boolean => label === 'string' && source[start - 1] !== '=';
    const strings = read.flatMap(({ script, tokens }) => (script.template ? [] : tokens.filter(isString)));
    const doubles = strings.filter(({ start }) => source[start] === '"');
    this.quote = doubles.length * 2 > strings.length ? 'double' : 'single';
  }

  /** The first token that starts at or after the offset, or the one `skip` places further on. */
  after(offset: number, skip = 0): Token | undefined {
    return this.all[this.#indexAt(offset) + skip];
  }

  before(offset: number): Token | undefined {
    return this.all[this.#indexAt(offset) - 1];
  }

  text(range: Range): string {
    return this.source.slice(...range);
  }

  /** The node's range, with the brackets that are written round it. */
  outerRange(node: Node): Range {
    const [start, end] = rangeOf(node);
    if (!node.extra?.parenthesized) return [start, end];
    const opening = node.extra.parenStart as number;
    const depth = this.#indexAt(start) - this.#indexAt(opening);
    return [opening, this.after(end, depth - 1)?.end ?? end];
  }

  #indexAt(offset: number): number {
    return countWhile(this.all, ({ start }) => start < offset);
  }
}
