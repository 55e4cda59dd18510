// Lets a template see the imports of its file's scripts, so that rules know an icon or a logger by its package.
import * as t from '@babel/types';
import type { ParsedScript } from '../parse.js';

/** The copies cover no text, so nothing takes them for code of the template's. */
export function shareImports(scripts: readonly ParsedScript[], template: ParsedScript): void {
  const imports = scripts.flatMap(({ ast }) => ast.program.body).filter((node) => t.isImportDeclaration(node));
  const copies = imports.map((node) => t.cloneNode(node));
  for (const copy of copies)
    t.traverseFast(copy, (node) => void Object.assign(t.removeComments(node), { start: 0, end: 0 }));
  // These paths are served by a build plugin, and rules know it by its package's name.
  for (const { source } of copies) source.value = source.value.replace(/^(~|virtual:)icons\//, 'unplugin-icons/');
  template.ast.program.body.push(...copies);
}
