// Finds, without parsing the project, the files whose deletes and switches may depend on a changed file.
import type { Module } from '../../arid/modules.js';
import { type SourceText, stemOf } from '../../arid/source-texts.js';
import { namesInText } from '../../base/text.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { namesLeadingTo } from './entry-names.js';

const PASSES_ON = /\bexport\s*(\*|\{[^}]*\}\s*from)|\bmodule\.exports\b.*\brequire\(/;

/** `lines` ascends. Without it, all of the file counts as changed. */
export function dependentsOf({ importersOf }: Module, parsed: ParsedSource, lines?: readonly number[]): SourceText[] {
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
}
