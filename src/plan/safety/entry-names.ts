// Finds the names by which code in another file could lead to some lines of this one.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import { hasLineIn, rangeOf } from '../../syntax/code/lines.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { ParsedSource } from '../../syntax/parse.js';

/** A statement at the top of the file, or a member of a class there. */
interface Part {
  readonly node: t.Node;
  /** None for a default export, which may be imported under any name, or for a statement that declares nothing. */
  readonly names: readonly string[];
}

/** Those of the parts that hold the lines, and of all that name such a part. Undefined if any name could. `lines` ascends. */
export function namesLeadingTo({ scripts, source }: ParsedSource, lines: readonly number[]): Set<string> | undefined {
  const parts = scripts.flatMap(({ ast }) => ast.program.body).flatMap(partsOf);
  const mentions = parts.flatMap((part) =>
    namesInText(source.slice(...rangeOf(part.node))).map((name) => ({ name, part })),
  );
  const naming = groupBy(mentions, ({ name }) => name);
  const holdsLine = ({ node: { loc } }: Part): boolean => hasLineIn(lines, loc?.start.line ?? 0, loc?.end.line ?? 0);
  // A set's loop also visits what is added to it.
  const reached = new Set(parts.filter(holdsLine));
  for (const { names } of reached) {
    if (names.length === 0) return undefined;
    for (const { part } of names.flatMap((name) => naming.get(name) ?? [])) reached.add(part);
  }
  return new Set([...reached].flatMap(({ names }) => names));
}

function partsOf(statement: t.Statement): Part[] {
  if (t.isImportDeclaration(statement)) return [];
  const declared = t.isExportNamedDeclaration(statement) ? statement.declaration : statement;
  if (t.isClassDeclaration(declared))
    return declared.body.body.map((node) => ({ node, names: namesOfMember(node, declared) }));
  if (t.isTypeScript(declared) && 'id' in declared) return [{ node: statement, names: [nameOf(declared.id)] }];
  const declares = t.isVariableDeclaration(declared) || t.isFunctionDeclaration(declared);
  return [{ node: statement, names: declares ? Object.keys(t.getOuterBindingIdentifiers(declared)) : [] }];
}

function namesOfMember(member: t.Node, owner: t.ClassDeclaration): string[] {
  const name = nameOf(member);
  return [name && name !== 'constructor' ? name : nameOf(owner.id)];
}
