// Shows a Vue, Svelte or Astro file to the compiler as a script. Any other file stays as it is.
import { hasMarkup } from '../../project/source-kinds.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { parseScripts, UnreadableSource } from '../../syntax/parse.js';

const SUFFIX = '.waylay.ts';

export function scriptNameOf(path: string): string {
  return hasMarkup(path) ? path + SUFFIX : path;
}

/** A component's scripts, at the offsets that they have in it. */
export function scriptOf(path: string, text: string): string {
  if (!hasMarkup(path)) return text;
  try {
    return parseScripts(path, text).scripts.reduce((script, { ast }) => {
      const [start, end] = rangeOf(ast.program);
      return script.padEnd(start, '\n') + text.slice(start, end);
    }, '');
  } catch (error) {
    if (!(error instanceof UnreadableSource)) throw error;
    // A mutant that does not parse is rejected, so the compiler is given a syntax error to find.
    return '}';
  }
}
