// Finds where code relies on automatic semicolon insertion, which an added bracket or a removed line break would break.
import type { Node } from '@babel/types';
import { childrenOf } from '../syntax/parse.js';
import { type Cursor, endOf } from './cursor.js';

const ENDS_WITH_SEMICOLON =
  /^((Expression|Return|Throw|Break|Continue|Debugger|DoWhile)Statement|Directive|(Variable|Import|ExportAll)Declaration|Class(Private|Accessor)?Property|TS(\w+Signature|\w+SignatureDeclaration|Declare\w+|TypeAliasDeclaration|ImportEqualsDeclaration|ExportAssignment)|TypeAlias|OpaqueType)$/;

/** Whether this very node could end in a semicolon and does not. A loop's own declaration is the caller's to exclude. */
export function omitsSemicolon(source: string, node: Node): boolean {
  if (/[;,]/.test(source[endOf(node) - 1] ?? '')) return false;
  if (node.type === 'ExportNamedDeclaration') return !node.declaration;
  if (node.type === 'ExportDefaultDeclaration') return !/Declaration$|^TSDeclare/.test(node.declaration.type);
  return ENDS_WITH_SEMICOLON.test(node.type);
}

/** Whether the statement, or the one that it ends with, omits its semicolon. */
export function lacksSemicolon(source: string, node: Node): boolean {
  const tail = childrenOf(node).find((child) => child.end === node.end);
  return omitsSemicolon(source, node) || (!!tail && lacksSemicolon(source, tail));
}

export const opensWithOperator = (text: string): boolean => /^\s*([([`/<]|\+(?!\+)|-(?!-))/.test(text);

export function isInList({ parent, key = '' }: Cursor): boolean {
  return !!parent && Array.isArray(Reflect.get(parent.node, key));
}

export function neighbour(cursor: Cursor, step: 1 | -1): Node | undefined {
  if (!cursor.parent || !isInList(cursor)) return undefined;
  const list: Node[] = Reflect.get(cursor.parent.node, cursor.key ?? '');
  return list[list.indexOf(cursor.node) + step];
}

/** Whether `text`, standing where this statement does, would be read as the rest of the statement before. */
export function joinsPrevious(source: string, statement: Cursor, text: string): boolean {
  if (!opensWithOperator(text)) return false;
  const parent = statement.parent?.node;
  const previous =
    neighbour(statement, -1) ?? (parent && 'directives' in parent ? parent.directives.at(-1) : undefined);
  return !!previous && lacksSemicolon(source, previous);
}

/** The nodes among these that omit a semicolon. */
export function unterminated(source: string, nodes: readonly Node[]): Node[] {
  const loopHeads = new Set<unknown>(
    nodes.map((node) => (node.type === 'ForStatement' ? node.init : 'left' in node && node.left)),
  );
  return nodes.filter((node) => omitsSemicolon(source, node) && !loopHeads.has(node));
}
