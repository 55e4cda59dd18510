// Parses one script, in whichever dialect of JavaScript or TypeScript it is written.
import type { ParserOptions, ParserPlugin } from '@babel/parser';
import type { File, Node } from '@babel/types';
import { messageOf } from '../base/errors.js';
import { parseWithFlow } from './flow.js';
import { refuseDeepNesting, SOURCE_LIMITS, UnreadableSource } from './limits.js';
import type { Template } from './markup/template.js';

export interface ParsedScript {
  readonly ast: File;
  readonly typescript: boolean;
  /** The parser options that read it, for parsing a fragment the same way. */
  readonly dialect: ParserOptions;
  /** The attributes of its `<script>` tag, if it has one. */
  readonly attributes?: Readonly<Record<string, string>>;
  /** Present if this is not a script but a template, read as JSX. */
  readonly template?: Template;
}

const COMMON_PLUGINS: ParserPlugin[] = ['decoratorAutoAccessors', 'deprecatedImportAssert', 'exportDefaultFrom'];
const LENIENT: ParserOptions = {
  tokens: true,
  allowReturnOutsideFunction: true,
  allowNewTargetOutsideFunction: true,
  allowUndeclaredExports: true,
};

export function parseScript(source: string, language: string, start: number, end: number): ParsedScript {
  const typescript = /^([mc]?tsx?|typescript)$/.test(language);
  // Babel takes a shebang only at offset 0, so one that follows a byte-order mark is parsed from after the mark.
  const from = source.startsWith('\uFEFF#!') ? 1 : start;
  const lines = source.slice(0, from).split(/\r\n|[\n\r\u2028\u2029]/);
  const origin = { startIndex: from, startLine: lines.length, startColumn: lines.at(-1)?.length ?? 0 };
  const text = source.slice(from, end);
  const failures: unknown[] = [];
  for (const dialect of dialects(language, typescript, text)) {
    try {
      const ast = parseWithFlow(text, { ...LENIENT, ...origin, ...dialect });
      refuseDeepNesting(ast);
      ast.program.extra = { ...ast.program.extra, typescript };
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

/** Whether a script's program may be given type syntax. */
export const isTypeScript = (program: Node): boolean => program.extra?.typescript === true;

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
