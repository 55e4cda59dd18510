// Puts the header where it runs before the file's own code, and tells the type checker and ESLint to pass over the file.
import type MagicString from 'magic-string';
import type { ParsedScript, ParsedSource } from '../plan/parse.js';
import { macrosOf } from './macros.js';
import { omitsSemicolon } from './semicolons.js';
import { isCode, isTypedJsDoc, joinLines, lineBreaks, type Token } from './spare-lines.js';
import { endOf, startOf } from './spot.js';
import { semicolonAfter, type Wrap } from './wraps.js';

const UNLINTED = '/* eslint-disable */';
/** TypeScript honours this only as a line comment above the first token, so it needs the end of a line. */
const UNCHECKED = `${UNLINTED}// @ts-nocheck `;
const FILE_PRAGMA = /@(jsx|flow|noflow|refresh|vitest-|jest-)/;

interface Comment extends Token {
  readonly text: string;
}

/** The comments that open a script, up to the offset where our own text may start. */
interface Opening {
  readonly comments: readonly Comment[];
  readonly top: number;
  /** Whether the first statement's JSDoc starts there. */
  readonly documented: boolean;
}

/** Returns the semicolons that the edits call for. Call it before any wrap is applied. */
export function addHeader(code: MagicString, parsed: ParsedSource, header: string): Wrap[] {
  const { path, scripts } = parsed;
  const vue = /\.vue$/i.test(path);
  const runsAtLoad = ({ attributes: tag }: ParsedScript): boolean =>
    !tag || (vue ? !('setup' in tag) : 'module' in tag || tag.context === 'module');
  // A second script would stop Vue from hoisting constants, so then the header waits for the set-up.
  const host = macrosOf(parsed).hoisted.size > 0 ? scripts[0] : scripts.find(runsAtLoad);
  if (!host && scripts[0]) {
    // At the end of the file, where extra lines move nothing.
    const { lang } = scripts[0].attributes ?? {};
    const tag = `<script${vue ? '' : ' context="module"'}${lang ? ` lang="${lang}"` : ''}>`;
    code.append(`\n${tag}${UNCHECKED}\n${header}</script>\n`);
  }
  return scripts.flatMap((script) => open(code, script, script === host ? header : ''));
}

function open(code: MagicString, script: ParsedScript, header: string): Wrap[] {
  const opening = openingOf(code.original, script);
  const { comments, top, documented } = opening;
  const { directives, interpreter } = script.ast.program;
  const directive = directives.at(-1);
  const spare = spareLineEnd(code.original, script, opening);
  if (spare !== undefined) code.appendRight(spare, UNCHECKED);

  // A file that holds no code may end in the middle of a comment's line.
  const unended = top === endOf(script.ast.program) && (top === comments.at(-1)?.end || top === interpreter?.end);
  const pragma = spare !== undefined ? '' : mustKeepLine(code.original, script, top) ? UNLINTED : `${UNCHECKED}\n`;
  const text = `${unended ? '\n' : ''}${pragma}${directive ? '' : header}${documented && header ? '\n' : ''}`;
  code.appendRight(top, text);
  if (directive) code.appendRight(endOf(directive), header);
  const semicolons = joinLines(code, script, top, text.split('\n').length - 1);
  return directive && omitsSemicolon(code.original, directive)
    ? [...semicolons, semicolonAfter(directive)]
    : semicolons;
}

function openingOf(source: string, { ast, typescript }: ParsedScript): Opening {
  const tokens: Token[] = ast.tokens ?? [];
  const shebangEnd = ast.program.interpreter?.end ?? 0;
  const first = tokens.find((token) => token.start >= shebangEnd && isCode(token))?.start ?? endOf(ast.program);
  const comments = tokens
    .filter((token) => token.end <= first && !isCode(token))
    .map((token) => ({ ...token, text: source.slice(token.start, token.end) }));
  const last = comments.at(-1);
  const typed = last && !typescript && isTypedJsDoc(last.text) && !FILE_PRAGMA.test(last.text);
  return typed && ast.program.directives.length === 0
    ? { comments: comments.slice(0, -1), top: last.start, documented: true }
    : { comments, top: first, documented: false };
}

/** An offset in the opening from which the rest of the line can become a comment with nothing lost. */
function spareLineEnd(
  source: string,
  { ast: { program } }: ParsedScript,
  { comments, top }: Opening,
): number | undefined {
  // Of several such pragmas, the last wins.
  const comment =
    comments.findLast(({ text }) => /^\/\/\/?\s*@ts-(no)?check/.test(text)) ??
    comments.find(({ text }) => /^\/\/(?!\/)[^@]*$/.test(text));
  if (comment) return comment.start;
  const endsComment = (at: number): boolean =>
    comments.some(({ start, end, type }) => start < at && (at < end || (at === end && type === 'CommentLine')));
  const from = program.interpreter?.end ?? startOf(program);
  return [...lineBreaks(source, from, top)].find(([at]) => at !== program.interpreter?.end && !endsComment(at))?.[0];
}

/** Plain JavaScript is seldom type-checked, so the pragma is not worth a wrong line in a stack trace. */
function mustKeepLine(source: string, { typescript }: ParsedScript, top: number): boolean {
  const [lineEnd] = lineBreaks(source, top, source.length);
  return !typescript && /^(?!\/\*).*Error\b/.test(source.slice(top, lineEnd?.[0]));
}
