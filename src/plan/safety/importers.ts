// Finds, without parsing the project, the files whose deletes and switches may depend on a changed file.
import { basename, dirname } from 'node:path';
import type { SourceText } from '../../arid/source-texts.js';
import { namesInText } from '../../base/text.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { namesLeadingTo } from './entry-names.js';

/** Those of `files` that import the changed file, and have a name in them that leads to one of its `lines`. */
export function importersAmong(
  files: readonly SourceText[],
  parsed: ParsedSource,
  lines: readonly number[] | undefined,
): SourceText[] {
  const imports = importPattern(parsed.path);
  const importers = files.filter(({ path, source }) => path !== parsed.path && imports.test(source));
  const names = lines && importers.length > 0 ? namesLeadingTo(parsed, lines) : undefined;
  return names ? importers.filter(({ source }) => namesInText(source).some((name) => names.has(name))) : importers;
}

/** Matches a string that ends in the file's name, or in that of its folder, whose index may pass it on. */
function importPattern(file: string): RegExp {
  const names = [basename(file).replace(/\.\w+$/, ''), basename(dirname(file))];
  return new RegExp(`/(${names.map((name) => name.replace(/\W/g, '\\$&')).join('|')})(\\.\\w+)?['"]`);
}
