// Puts the header where it runs before the file's own code, and tells the type checker and ESLint to pass over the file.

import type MagicString from 'magic-string';
import { sourceKindOf } from '../project/source-kinds.js';
import type { ParsedScript, ParsedSource } from '../syntax/parse.js';
import { scriptBlocks } from '../syntax/script-blocks.js';
import { endOf, startOf } from './cursor.js';
import { isCode, isTypedJsDoc, joinLines, lineBreaks, type Token } from './join-lines.js';
import { macrosOf } from './macros.js';
import { omitsSemicolon } from './semicolons.js';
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

/** Returns the semicolons that are needed where it has joined lines. Call it before any wrap is applied. */
export function addHeader(code: MagicString, parsed: ParsedSource, header: string): Wrap[] {
  const scripts = parsed.scripts.filter(({ template }) => !template);
  const host = hostOf(parsed, scripts);
  const isAstro = sourceKindOf(parsed.path) === 'astro';
  // Frontmatter can only come first, so here the lines do move.
  if (!host && isAstro)
    code.appendLeft(Number(parsed.source.startsWith('\uFEFF')), `---\n${UNCHECKED}\n${header}\n---\n`);
  // At the end of the file, where extra lines move nothing.
  else if (!host) code.append(addedScript(parsed, scripts, `${UNCHECKED}\n${header}`));
  return scripts.flatMap((script) => open(code, script, script === host ? header : ''));
}

/** The script that runs first when the file loads, if it has one. */
function hostOf(parsed: ParsedSource, scripts: readonly ParsedScript[]): ParsedScript | undefined {
  switch (sourceKindOf(parsed.path)) {
    case 'vue':
      // A second script would stop Vue from hoisting constants, so then the header waits for the set-up.
      return macrosOf(parsed).hoisted.size > 0
        ? scripts[0]
        : scripts.find(({ attributes = {} }) => !('setup' in attributes));
    case 'svelte':
      return scripts.find(({ attributes = {} }) => 'module' in attributes || attributes.context === 'module');
    case 'astro':
      return scripts.find(({ ast }) => parsed.source.endsWith('---', startOf(ast.program)));
    case 'html':
      return scripts.find(({ attributes }) => attributes?.type !== 'module') ?? scripts[0];
    default:
      return scripts[0];
  }
}

/** A script for a component that has none that runs at load. It cannot be added beside one that waylay does not read. */
function addedScript({ path, source }: ParsedSource, scripts: readonly ParsedScript[], text: string): string {
  const kind = sourceKindOf(path);
  if ((kind !== 'vue' && kind !== 'svelte') || scriptBlocks(source).length > scripts.length) return '';
  const { lang } = scripts[0]?.attributes ?? {};
  const tag = `<script${kind === 'vue' ? '' : ' context="module"'}${lang ? ` lang="${lang}"` : ''}>`;
  return `\n${tag}${text}${kind === 'vue' && !scripts[0] ? 'export default {};' : ''}</script>\n`;
}

function open(code: MagicString, script: ParsedScript, header: string): Wrap[] {
  const opening = openingOf(code.original, script);
  const { comments, top, documented } = opening;
  const { directives, interpreter } = script.ast.program;
  const directive = directives.at(-1);
  const free = freeLineEnd(code.original, script, opening);
  if (free !== undefined) code.appendRight(free, UNCHECKED);

  // A file that holds no code may end in the middle of a comment's line.
  const unended = top === endOf(script.ast.program) && (top === comments.at(-1)?.end || top === interpreter?.end);
  const pragma = free !== undefined ? '' : mustKeepLine(code.original, script, top) ? UNLINTED : `${UNCHECKED}\n`;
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

/** An offset above the first token where a line comment can start without commenting out anything that matters. */
function freeLineEnd(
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

/** Plain JavaScript is seldom type-checked, so a first line that makes an error keeps its number, and gets no `@ts-nocheck`. */
function mustKeepLine(source: string, { typescript }: ParsedScript, top: number): boolean {
  const [lineEnd] = lineBreaks(source, top, source.length);
  return !typescript && /^(?!\/\*).*Error\b/.test(source.slice(top, lineEnd?.[0]));
}
