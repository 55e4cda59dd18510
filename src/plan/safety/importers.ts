// Finds, without parsing the project, the files whose deletes and switches may depend on a changed file.
import { basename, dirname, join } from 'node:path';
import { readSourceTexts, type SourceText } from '../../arid/source-texts.js';
import { resolverFor } from '../../arid/specifiers.js';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import type { Project } from '../../project/project.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { namesLeadingTo } from './entry-names.js';

/** `lines` ascends. Without it, all of the file counts as changed. */
export type DependentsOf = (parsed: ParsedSource, lines?: readonly number[]) => SourceText[];

const SPECIFIER = /\b(?:from|import|require)[\s(]*['"]([^'"\n]+)['"]/g;
const PASSES_ON = /\bexport\s*(\*|\{[^}]*\}\s*from)|\bmodule\.exports\b.*\brequire\(/;

export function dependentsIn(project: Project): DependentsOf {
  const importersOf = importersIn(project);
  return (parsed, lines) => {
    // A set's loop also visits what is added to it.
    const direct = new Set(importersOf(parsed.path));
    for (const { path, source } of direct) {
      const passesOn = stemOf(path) === 'index' || PASSES_ON.test(source);
      for (const further of passesOn ? importersOf(path) : []) direct.add(further);
    }
    const names = lines && direct.size > 0 ? namesLeadingTo(parsed, lines) : undefined;
    // A class is also reached through the file that makes its instance, and only ever by the name of a member.
    const indirect = /\bclass\b/.test(parsed.source) ? [...direct].flatMap(({ path }) => importersOf(path)) : [];
    const namesOne = ({ source }: SourceText): boolean => namesInText(source).some((name) => !!names?.named.has(name));
    const found = [...new Set([...direct, ...indirect])].filter(
      (file) => !names || (names.isDefault && direct.has(file)) || namesOne(file),
    );
    return found.filter(({ path }) => path !== parsed.path);
  };
}

/** Only the imports that end in a file's name, or in that of its folder, are resolved to see if they lead to it. */
function importersIn(project: Project): (path: string) => SourceText[] {
  const fileFor = resolverFor(project);
  const imports = readSourceTexts(project.dir).flatMap((file) => {
    const folder = join(project.dir, dirname(file.path));
    return [...file.source.matchAll(SPECIFIER)].map(([, specifier = '']) => ({ file, folder, specifier }));
  });
  const byEnding = groupBy(imports, ({ folder, specifier }) => stemOf(join(folder, specifier)));
  return (path) => {
    const target = join(project.dir, path);
    const endings = stemOf(target) === 'index' ? ['index', stemOf(dirname(target))] : [stemOf(target)];
    const named = endings.flatMap((ending) => byEnding.get(ending) ?? []);
    return named.filter(({ folder, specifier }) => fileFor(folder, specifier) === target).map(({ file }) => file);
  };
}

function stemOf(path: string): string {
  return basename(path).replace(/^\$|\.[cm]?[jt]sx?$/g, '');
}
