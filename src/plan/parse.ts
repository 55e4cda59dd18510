// Parses any supported source file into Babel trees whose offsets and lines are true for the whole file.
import { extname } from 'node:path';
import { type ParserOptions, type ParserPlugin, parse } from '@babel/parser';
import { type File, type Node, VISITOR_KEYS } from '@babel/types';
import { messageOf } from '../errors.js';
import { scriptBlocks } from './script-blocks.js';

export const SOURCE_LIMITS = { characters: 2_000_000, nesting: 400 } as const;

export interface ParsedScript {
  readonly ast: File;
  readonly typescript: boolean;
  /** The parser options that read it, for parsing a fragment the same way. */
  readonly dialect: ParserOptions;
  /** The attributes of the `<script>` tag, in a Vue or Svelte component. */
  readonly attributes?: Readonly<Record<string, string>>;
}

export interface ParsedSource {
  readonly path: string;
  readonly source: string;
  readonly scripts: readonly ParsedScript[];
}

/** The file has a syntax error or passes a limit. The message is the cause, with its line. */
export class UnreadableSource extends Error {
  override readonly name = 'UnreadableSource';
}

const COMPONENTS = new Set(['vue', 'svelte']);
const SCRIPT_LANGUAGES = new Set(['js', 'jsx', 'ts', 'tsx', 'javascript', 'typescript']);
const COMMON_PLUGINS: ParserPlugin[] = ['decoratorAutoAccessors', 'deprecatedImportAssert', 'exportDefaultFrom'];
const LENIENT: ParserOptions = {
  tokens: true,
  allowReturnOutsideFunction: true,
  allowNewTargetOutsideFunction: true,
  allowUndeclaredExports: true,
};

export function parseSource(path: string, source: string): ParsedSource {
  if (source.length > SOURCE_LIMITS.characters) {
    throw new UnreadableSource(`it has ${source.length} characters, and the limit is ${SOURCE_LIMITS.characters}`);
  }
  const extension = extname(path).slice(1).toLowerCase();
  if (!COMPONENTS.has(extension)) return { path, source, scripts: [parseScript(source, extension, 0, source.length)] };
  const scripts = scriptBlocks(source).flatMap(({ start, end, attributes }) => {
    const language = attributes.lang?.toLowerCase() ?? 'js';
    if (!SCRIPT_LANGUAGES.has(language) || 'src' in attributes || attributes.type?.includes('json')) return [];
    return [{ ...parseScript(source, language, start, end), attributes }];
  });
  return { path, source, scripts };
}

function parseScript(source: string, language: string, start: number, end: number): ParsedScript {
  const typescript = /^([mc]?tsx?|typescript)$/.test(language);
  // Babel takes a shebang only at offset 0, so one that follows a byte-order mark is parsed from after the mark.
  const from = source.startsWith('\uFEFF#!') ? 1 : start;
  const lines = source.slice(0, from).split(/\r\n|[\n\r\u2028\u2029]/);
  const origin = { startIndex: from, startLine: lines.length, startColumn: lines.at(-1)?.length ?? 0 };
  const text = source.slice(from, end);
  const failures: unknown[] = [];
  for (const dialect of dialects(language, typescript, text)) {
    try {
      const ast = parse(text, { ...LENIENT, ...origin, ...dialect });
      refuseDeepNesting(ast);
      return { ast, typescript, dialect };
    } catch (error) {
      if (error instanceof UnreadableSource) throw error;
      if (error instanceof RangeError)
        throw new UnreadableSource(`it nests deeper than ${SOURCE_LIMITS.nesting} levels`);
      failures.push(error);
    }
  }
  throw new UnreadableSource(furthestFailure(failures));
}

/** The ways to read a script, likeliest first. */
function dialects(language: string, typescript: boolean, text: string): ParserOptions[] {
  const flow: ParserPlugin[] = ['jsx', ['flow', { all: true }]];
  const javascript: ParserPlugin[][] = /@flow\b/.test(text) ? [flow, ['jsx']] : [['jsx'], flow];
  const syntaxes: ParserPlugin[][] = typescript
    ? [language === 'tsx' ? ['typescript', 'jsx'] : ['typescript']]
    : javascript;
  const goals = language === 'cjs' ? (['script', 'module'] as const) : (['module', 'script'] as const);
  const decorators: ParserPlugin[] = text.includes('@') ? ['decorators-legacy', 'decorators'] : ['decorators-legacy'];
  return syntaxes.flatMap((syntax) =>
    goals.flatMap((sourceType) =>
      decorators.map((style) => ({ sourceType, plugins: [...syntax, style, ...COMMON_PLUGINS] })),
    ),
  );
}

/** The dialect that read furthest is the one the author meant. */
function furthestFailure(failures: readonly unknown[]): string {
  const offsetOf = (failure: unknown): number => (failure as { pos?: number }).pos ?? 0;
  const furthest = failures.reduce((best, failure) => (offsetOf(failure) > offsetOf(best) ? failure : best));
  return messageOf(furthest).replace(/^(.*?)\.? \((\d+):\d+\)$/s, 'syntax error on line $2: $1');
}

/** Every later walk of the tree is recursive, so this one is not. */
function refuseDeepNesting(ast: File): void {
  let level: Node[] = [ast.program];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > SOURCE_LIMITS.nesting) {
      throw new UnreadableSource(
        `it nests deeper than ${SOURCE_LIMITS.nesting} levels on line ${level[0]?.loc?.start.line}`,
      );
    }
    level = level.flatMap(childrenOf);
  }
}

export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  return (VISITOR_KEYS[node.type] ?? []).flatMap((key) => fields[key] ?? []).filter((child) => child !== null);
}
