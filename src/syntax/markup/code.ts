// Reads the JavaScript at one place in a template, with the offsets that it has in the file.
import { type ParserOptions, parse } from '@babel/parser';
import * as t from '@babel/types';
import type { Lines } from '../code/lines.js';
import type { Range } from '../operator.js';

export interface SourceText {
  readonly source: string;
  readonly lines: Lines;
  readonly typescript: boolean;
}

export interface Code {
  readonly expressions: t.Expression[];
  readonly tokens: { readonly type: unknown; readonly start: number; readonly end: number }[];
  readonly comments: t.Comment[];
}

export type ReadCode = (file: SourceText, range: Range) => Code | undefined;

export function dialectOf(typescript: boolean): ParserOptions {
  return { sourceType: 'module', plugins: typescript ? ['typescript'] : [] };
}

/** `text` stands in for the range's own text, and has its length. */
export function readExpression(file: SourceText, range: Range, text = file.source.slice(...range)): Code | undefined {
  // In square brackets an object is not taken for a block, and the expression is not marked as bracketed.
  const ast = parseAt(file, range[0] - 1, `[${text}\n]`);
  const [statement, escaped] = ast?.program.body ?? [];
  const list = t.isExpressionStatement(statement) && !escaped ? statement.expression : undefined;
  const [expression, second] = t.isArrayExpression(list) ? list.elements : [];
  return ast && t.isExpression(expression) && !second ? codeOf(ast, [expression], range) : undefined;
}

/** The expressions that an event's code runs or returns. */
export function readStatements(file: SourceText, range: Range): Code | undefined {
  const ast = parseAt(file, range[0], file.source.slice(...range));
  const expressions = ast?.program.body.flatMap((one) =>
    t.isExpressionStatement(one) ? one.expression : (t.isReturnStatement(one) && one.argument) || [],
  );
  return ast && codeOf(ast, expressions ?? [], range);
}

function codeOf({ tokens, comments }: t.File, expressions: t.Expression[], [start, end]: Range): Code {
  const own = (tokens ?? []).filter((token) => start <= token.start && token.end <= end);
  return { expressions, tokens: own, comments: comments ?? [] };
}

function parseAt({ lines, typescript }: SourceText, startIndex: number, text: string): t.File | undefined {
  const { line, column } = lines.positionAt(startIndex);
  const origin = { startIndex, startLine: line, startColumn: column - 1 };
  try {
    return parse(text, { ...dialectOf(typescript), ...origin, tokens: true, allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/** The quotation mark round the attribute value that ends at this offset. */
export function quoteEndingAt(source: string, end: number): string | undefined {
  return /["']/.exec(source[end - 1] ?? '')?.[0];
}
