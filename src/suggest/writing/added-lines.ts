// Lays out new lines as their neighbours are: the same indentation, semicolons and line ends.
import type * as t from '@babel/types';
import type { AddedLines } from '../../model/suggestion.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { leaves } from '../../syntax/code/syntax.js';
import type { JourneyFile, Spot } from './journey-file.js';

/** Undefined if more code follows on the statement's last line, or nothing after it would run. */
export function statementAfter(spot: Spot, code: string): AddedLines | undefined {
  const { node } = spot.statement;
  const offset = leaves(node as t.Statement) ? undefined : nextLine(spot.file, rangeOf(node)[1]);
  return offset === undefined ? undefined : statementAt(spot, offset, code);
}

/** It goes above the statement's comments, since one may be meant for the very next line. */
export function statementBefore(spot: Spot, code: string): AddedLines | undefined {
  const { node } = spot.statement;
  if (ownLine(spot.file, rangeOf(node)[0]) === undefined) return undefined;
  const starts = [...(node.leadingComments ?? []), node].flatMap((one) => ownLine(spot.file, rangeOf(one)[0]) ?? []);
  return statementAt(spot, starts[0] as number, code);
}

/** Each tab that starts a line of `code` is one level deeper. */
function statementAt({ file, statement, test }: Spot, offset: number, code: string): AddedLines {
  const [own = '', outer = ''] = [statement.node, statement.parent].map((node) => indentAt(file, rangeOf(node)[0]));
  const level = own.slice(outer.length) || '  ';
  const simple = file.statements.filter(
    ({ node }) => contains(rangeOf(test.node), rangeOf(node)) && /^(Expression|Variable|Return)/.test(node.type),
  );
  const hasSemicolons = 2 * simple.filter(({ node }) => file.textOf(node).endsWith(';')).length >= simple.length;
  // A line that starts with a bracket would join one before it that has no semicolon.
  const needsLead = /^[(/]/.test(code) && !file.textOf(statement.node).endsWith(';');
  const lines = `${needsLead ? ';' : ''}${code}${hasSemicolons ? ';' : ''}`
    .split('\n')
    .map((line) => own + line.replace(/^\t/, level));
  return linesAt(file, offset, lines);
}

export function linesAt({ source }: JourneyFile, offset: number, lines: readonly string[]): AddedLines {
  const lineEnd = source.slice(offset - 2, offset) === '\r\n' ? '\r\n' : source.charAt(offset - 1);
  return { offset, text: lines.map((line) => line + lineEnd).join('') };
}

export function indentAt(file: JourneyFile, offset: number): string {
  return file.source.slice(lineStart(file, offset), offset).match(/^[ \t]*/)?.[0] ?? '';
}

/** The start of the line, if only spaces come before the offset. */
export function ownLine(file: JourneyFile, offset: number): number | undefined {
  const start = lineStart(file, offset);
  return start + indentAt(file, offset).length === offset ? start : undefined;
}

/** The start of the next line, if at most a comment follows the offset. */
export function nextLine({ source }: JourneyFile, offset: number): number | undefined {
  const rest = /[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?:\r\n|\n|\r)/y;
  rest.lastIndex = offset;
  return rest.test(source) ? rest.lastIndex : undefined;
}

function lineStart({ lines }: JourneyFile, offset: number): number {
  return offset - lines.positionAt(offset).column + 1;
}

/** Lines that two assertions both need are added once. The order does not depend on that of `all`. */
export function inOrder(all: readonly AddedLines[]): AddedLines[] {
  const distinct = new Map(all.map((one) => [`${one.offset} ${one.text}`, one]));
  return [...distinct.values()].sort((a, b) => a.offset - b.offset || (a.text < b.text ? -1 : 1));
}

export function withAdded(source: string, all: readonly AddedLines[]): string {
  const added = inOrder(all);
  const parts = added.map(({ offset, text }, index) => source.slice(added[index - 1]?.offset ?? 0, offset) + text);
  return parts.join('') + source.slice(added.at(-1)?.offset ?? 0);
}
