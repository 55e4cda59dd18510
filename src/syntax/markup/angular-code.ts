// Reads the expressions of Angular templates. They are JavaScript, but for their pipes.
import type { AST, BindingPipe } from '@angular/compiler';
import * as t from '@babel/types';
import { contains } from '../code/lines.js';
import { nodesIn } from '../code/syntax.js';
import type { Range } from '../operator.js';
import { type Code, readExpression, type SourceText } from './code.js';
import { angularParser } from './parsers.js';
import type { TypedValue } from './template.js';

export const spanOf = ({ sourceSpan }: Pick<AST, 'sourceSpan'>): Range => [sourceSpan.start, sourceSpan.end];

/** Undefined if Angular refuses the text. Its offsets are counted from `start`. */
export function parseAngular(text: string, start = 0): AST | undefined {
  const { Lexer, Parser, ParseLocation, ParseSourceFile, ParseSourceSpan } = angularParser();
  const nowhere = new ParseLocation(new ParseSourceFile('', ''), 0, 0, 0);
  const span = new ParseSourceSpan(nowhere, nowhere);
  const parser = new Parser(new Lexer());
  const binding = parser.parseBinding(text, span, start);
  const parsed = binding.errors.length > 0 ? parser.parseAction(text, span, start) : binding;
  return parsed.errors.length > 0 ? undefined : parsed.ast;
}

/** Babel reads the expression with a name in the place of each pipe, and that name then becomes a call. */
export function readAngular(file: SourceText, range: Range): Code | undefined {
  const ast = parseAngular(file.source.slice(...range), range[0]);
  if (!ast) return undefined;
  const pipes = outermostPipes(ast);
  const masked = pipes.reduce(
    (text, pipe) => {
      const [start, end] = spanOf(pipe).map((offset) => offset - range[0]) as [number, number];
      return text.slice(0, start) + '_'.repeat(end - start) + text.slice(end);
    },
    file.source.slice(...range),
  );
  const code = readExpression(file, range, masked);
  if (!code) return undefined;

  let { tokens } = code;
  const nodes = code.expressions.flatMap(nodesIn);
  for (const pipe of pipes) {
    const [start, end] = spanOf(pipe);
    const name = nodes.find((node) => t.isIdentifier(node) && node.start === start && node.end === end);
    const parts = [pipe.exp, ...pipe.args].flatMap((part) => readAngular(file, spanOf(part)) ?? []);
    if (!name || parts.length <= pipe.args.length) return undefined;
    const callee = {
      ...t.identifier(pipe.name),
      ...pipe.nameSpan,
      loc: name.loc,
      extra: { markup: { kind: 'structure' } },
    };
    const call = t.callExpression(
      callee,
      parts.flatMap(({ expressions }) => expressions),
    );
    Object.assign(name, call, { name: undefined, extra: { ...name.extra, markup: { kind: 'pipe' } } });
    const word = { type: { label: 'name' }, start: pipe.nameSpan.start, end: pipe.nameSpan.end };
    tokens = [
      ...tokens.filter((one) => !contains([start, end], [one.start, one.end])),
      word,
      ...parts.flatMap((part) => part.tokens),
    ];
  }
  return { ...code, tokens };
}

function outermostPipes(ast: AST): BindingPipe[] {
  const pipes = [...walk(ast)].map(({ node }) => node).filter((node) => node instanceof angularParser().BindingPipe);
  return pipes.filter((pipe) => !pipes.some((other) => other !== pipe && contains(spanOf(other), spanOf(pipe))));
}

/** The places where `$any(…)` can go round a name or a pipe. `root` is a template or an expression from `text`. */
export function typedValuesIn(root: object, text: string): TypedValue[] {
  const { ASTWithSource, BindingPipe, ImplicitReceiver, LiteralMap, PropertyRead } = angularParser();
  const values = [...walk(root)].flatMap(({ node, parent, key }): TypedValue[] => {
    if (node instanceof BindingPipe) return text.slice(...spanOf(node)).includes('|') ? [{ range: spanOf(node) }] : [];
    if (!(node instanceof PropertyRead && node.receiver instanceof ImplicitReceiver)) return [];
    const [range, { name }] = [spanOf(node), node];
    const isCalled = key === 'receiver' && 'args' in parent;
    const isTarget =
      /^\s*=(?!=)/.test(text.slice(range[1], range[1] + 9)) ||
      (parent instanceof ASTWithSource && /\)\]\s*=\s*\W\s*$/.test(text.slice(Math.max(0, range[0] - 9), range[0])));
    const isShort = parent instanceof LiteralMap && !/:\s*$/.test(text.slice(spanOf(parent)[0], range[0]));
    return isCalled || isTarget || !text.slice(...range).endsWith(name) ? [] : [{ range, name, isShort }];
  });
  return [...new Map(values.map((value) => [String(value.range), value])).values()];
}

/** These hold no expression, and lead back to the whole file. */
const NOT_WALKED = /span$|^(i18n|errors)$/i;

function* walk(node: object, parent = node, key = ''): Generator<{ node: object; parent: object; key: string }> {
  yield { node, parent, key };
  for (const [field, value] of Object.entries(node)) {
    const children = NOT_WALKED.test(field) ? [] : [value].flat();
    for (const child of children) if (typeof child === 'object' && child) yield* walk(child, node, field);
  }
}
