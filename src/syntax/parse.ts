// Parses any supported source file into Babel trees whose offsets and lines are true for the whole file.

import { messageOf } from '../base/errors.js';
import { extensionOf, hasMarkup, type SourceKind, sourceKindOf } from '../project/source-kinds.js';
import { refuseDeepNesting, SOURCE_LIMITS, UnreadableSource } from './limits.js';
import { formats } from './markup/formats.js';
import { shareImports } from './markup/imports.js';
import type { Range } from './operator.js';
import { type ParsedScript, parseScript } from './parse-script.js';
import type { ScriptBlock } from './script-blocks.js';

export { childrenOf, SOURCE_LIMITS, UnreadableSource } from './limits.js';
export type { ParsedScript } from './parse-script.js';

export interface ParsedSource {
  readonly path: string;
  readonly source: string;
  readonly scripts: readonly ParsedScript[];
}

const SCRIPT_LANGUAGES = new Set(['js', 'jsx', 'ts', 'tsx', 'javascript', 'typescript']);

/** The scripts come first, and then the templates. Throws `UnreadableSource`. */
export function parseSource(path: string, source: string): ParsedSource {
  const { scripts } = parseScripts(path, source);
  return { path, source, scripts: [...scripts, ...readTemplates(path, source, scripts)] };
}

/** A template that its framework's parser refuses costs the scripts beside it nothing. */
function readTemplates(path: string, source: string, scripts: readonly ParsedScript[]): ParsedScript[] {
  try {
    const templates = formats[sourceKindOf(path) ?? 'script'].templates(source, scripts);
    for (const { ast } of templates) refuseDeepNesting(ast);
    if (hasMarkup(path)) for (const template of templates) shareImports(scripts, template);
    return templates;
  } catch (error) {
    if (scripts.length > 0) return [];
    throw unreadableMarkup(error);
  }
}

function unreadableMarkup(error: unknown): UnreadableSource {
  if (error instanceof UnreadableSource) return error;
  if (error instanceof RangeError) return new UnreadableSource(`it nests deeper than ${SOURCE_LIMITS.nesting} levels`);
  return new UnreadableSource(`its markup cannot be read: ${messageOf(error).split('\n')[0]}`);
}

function blocksOf(kind: SourceKind, source: string): ScriptBlock[] | undefined {
  try {
    return formats[kind].blocks?.(source);
  } catch (error) {
    throw unreadableMarkup(error);
  }
}

/** Without the file's templates, and so without loading a framework's parser. */
export function parseScripts(path: string, source: string): ParsedSource {
  if (source.length > SOURCE_LIMITS.characters) {
    throw new UnreadableSource(`it has ${source.length} characters, and the limit is ${SOURCE_LIMITS.characters}`);
  }
  const kind = sourceKindOf(path) ?? 'script';
  const blocks = blocksOf(kind, source);
  if (!blocks) return { path, source, scripts: [parseScript(source, extensionOf(path), 0, source.length)] };
  const scripts = blocks.flatMap(({ start, end, attributes }) => {
    const language = attributes.lang?.toLowerCase() ?? 'js';
    if (!SCRIPT_LANGUAGES.has(language) || 'src' in attributes || attributes.type?.includes('json')) return [];
    try {
      return [{ ...parseScript(source, language, start, end), attributes }];
    } catch (error) {
      // A page may be a server's template, and the script not yet JavaScript.
      if (kind === 'html' && error instanceof UnreadableSource) return [];
      throw error;
    }
  });
  return { path, source, scripts };
}

/** A template can lie round the scripts of its file, or inside one. */
export function outermostFirst({ scripts }: ParsedSource): ParsedScript[] {
  const lengthOf = ({ ast: { program } }: ParsedScript): number => (program.end ?? 0) - (program.start ?? 0);
  return scripts.toSorted((a, b) => lengthOf(b) - lengthOf(a));
}

/** The innermost script or template that holds the range. */
export function scriptAt(parsed: ParsedSource, [start, end]: Range): ParsedScript | undefined {
  return outermostFirst(parsed).findLast(
    ({ ast: { program } }) => (program.start ?? 0) <= start && end <= (program.end ?? 0),
  );
}
