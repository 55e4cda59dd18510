// The words of a file that decide what it does, each with its place. Formatting and types are left out.
import * as t from '@babel/types';
import { childrenOf, type ParsedSource } from '../parse.js';
import { isBookkeeping } from './jsx.js';
import { Lines, rangeOf } from './lines.js';
import { isTypeWrapper, nameOf } from './syntax.js';
import { Tokens } from './tokens.js';
import { shapeOf, type Word, wordsOf } from './words.js';

export interface PlacedWord extends Word {
  readonly line: number;
  /** It stands for the end of a node, and not for any text. */
  readonly isShape: boolean;
  /** It is in an attribute such as `data-testid` or `key`. */
  readonly isBookkeeping: boolean;
  /** The innermost branch, loop or `try` that it is in. */
  readonly branch?: Branch;
  /** The name of the element whose attribute it is in, or else of the function that it is in. */
  readonly owner?: string;
}

export interface Branch {
  /** The offset of the keyword that opens it. */
  readonly opening: number;
  readonly outer?: Branch;
}

const BRANCH = /^(IfStatement|SwitchCase|TryStatement|CatchClause|(For|ForIn|ForOf|While|DoWhile)Statement)$/;
const TYPE = /^(TS)?Type(Annotation|Parameter(Declaration|Instantiation))$|^TS(Interface|TypeAlias)Declaration$/;
const TYPE_WORD = /^(public|private|protected|readonly|override|abstract|declare)$/;

export function placedWords(parsed: ParsedSource): PlacedWord[] {
  const [tokens, lines] = [new Tokens(parsed), new Lines(parsed.source)];
  const isType = new Uint8Array(parsed.source.length);
  const inBookkeeping = new Uint8Array(parsed.source.length);
  const branches: (Branch | undefined)[] = [undefined];
  const branchAt = new Uint32Array(parsed.source.length);
  const owners: (string | undefined)[] = [undefined];
  const ownerAt = new Uint32Array(parsed.source.length);

  const visit = (node: t.Node, parent: t.Node, outer: Branch | undefined): void => {
    const [start, end] = rangeOf(node);
    const isElse = t.isIfStatement(parent) && parent.alternate === node;
    const opening = isElse ? tokens.before(start)?.start : BRANCH.test(node.type) ? start : undefined;
    const branch = opening === undefined ? outer : { opening, outer };
    if (branch !== outer) branchAt.fill(branches.push(branch) - 1, start, end);
    const owner = ownerOf(node, parent);
    if (owner) ownerAt.fill(owners.push(owner) - 1, start, end);
    if (t.isJSXAttribute(node) && isBookkeeping(nameOf(node))) inBookkeeping.fill(1, start, end);
    if (TYPE.test(node.type)) isType.fill(1, start, end);
    if (isTypeWrapper(node))
      isType.fill(1, start, rangeOf(node.expression)[0]).fill(1, rangeOf(node.expression)[1], end);
    // The `?` of an optional parameter.
    if (t.isIdentifier(node)) isType.fill(1, start + node.name.length, end);
    for (const child of childrenOf(node)) visit(child, node, branch);
  };
  for (const { ast } of parsed.scripts) visit(ast.program, ast, undefined);

  const words = wordsOf(tokens).filter(({ offset, text }) => {
    const isModifier = TYPE_WORD.test(text) && /^\w+ +[\w#]/.test(parsed.source.slice(offset, offset + 20));
    return !isType[offset] && !isModifier;
  });
  const shapes = shapeOf(parsed, tokens).filter(({ text, start }) => !text.startsWith('</TS') && !isType[start]);
  // A node ends where it would without its types.
  const lastBeforeTypes = (offset: number): number => {
    let last = offset;
    while (isType[last]) last--;
    return last;
  };
  // Code that runs does the same with `let` as with `const`.
  const isConst = (text: string, offset: number): boolean => text === 'const' && parsed.source.startsWith(text, offset);
  const placed = (text: string, offset: number, isShape: boolean): PlacedWord => ({
    text,
    offset,
    isShape,
    isBookkeeping: inBookkeeping[offset] === 1,
    line: lines.lineAt(offset),
    branch: branches[branchAt[offset] ?? 0],
    owner: owners[ownerAt[offset] ?? 0],
  });
  return [
    ...words
      .flatMap((word) => splitMarkup(word, parsed.source))
      .map(({ text, offset }) => placed(isConst(text, offset) ? 'let' : text, offset, false)),
    ...shapes.map(({ text, offset }) => placed(text, lastBeforeTypes(offset), true)),
  ].sort((a, b) => a.offset - b.offset);
}

/** In a template, `">Save</button>` is one word, of which an edit of the text changes only `Save`. So is `v-model.trim="`. */
function splitMarkup(word: Word, source: string): Word[] {
  const { offset, text } = word;
  if (!/[<>]|^["'}]|=["'{]/.test(text) || !/[\w"'}]/.test(text) || !source.startsWith(text, offset)) return [word];
  return [...text.matchAll(/[<>"=]|[.|]?[^<>"=.|]+|[.|]/g)].map((piece) => ({
    offset: offset + piece.index,
    text: piece[0],
  }));
}

/** Empty unless the node is an attribute, or the code of a function that has a name. */
function ownerOf(node: t.Node, parent: t.Node): string {
  if (t.isJSXAttribute(node)) return nameOf(parent);
  if (t.isFunction(node) && t.isVariableDeclarator(parent)) return nameOf(parent.id);
  if (!t.isFunction(parent) || parent.body !== node) return '';
  return nameOf(t.isFunctionDeclaration(parent) ? parent.id : parent);
}
