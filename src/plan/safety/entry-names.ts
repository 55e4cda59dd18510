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
  /** A variable or a field, which any code that names it may change. */
  readonly holdsState?: boolean;
}

/**
 * Those of the parts that hold the lines, of the state that they may change, and of all that name such a part.
 * Undefined if any name could. `lines` ascends.
 */
export function namesLeadingTo({ scripts, source }: ParsedSource, lines: readonly number[]): Set<string> | undefined {
  const parts = scripts.flatMap(({ ast }) => ast.program.body).flatMap(partsOf);
  const namesIn = ({ node }: Part): string[] => namesInText(source.slice(...rangeOf(node)));
  const naming = byName(parts, namesIn);
  const state = byName(parts, ({ names, holdsState }) => (holdsState ? names : []));
  const holdsLine = ({ node: { loc } }: Part): boolean => hasLineIn(lines, loc?.start.line ?? 0, loc?.end.line ?? 0);
  const changed = parts.filter(holdsLine);
  // A set's loop also visits what is added to it.
  const reached = new Set([...changed, ...changed.flatMap(namesIn).flatMap(state)]);
  for (const { names } of reached) {
    if (names.length === 0) return undefined;
    for (const part of names.flatMap(naming)) reached.add(part);
  }
  return new Set([...reached].flatMap(({ names }) => names));
}

function byName(parts: readonly Part[], namesOf: (part: Part) => readonly string[]): (name: string) => Part[] {
  const mentions = parts.flatMap((part) => [...new Set(namesOf(part))].map((name) => ({ name, part })));
  const groups = groupBy(mentions, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ part }) => part) ?? [];
}

function partsOf(statement: t.Statement): Part[] {
  if (t.isImportDeclaration(statement)) return [];
  const declared = t.isExportNamedDeclaration(statement) ? statement.declaration : statement;
  if (t.isClassDeclaration(declared))
    return declared.body.body.map((node) => ({
      node,
      names: namesOfMember(node, declared),
      holdsState: t.isProperty(node) && !t.isFunction(node.value),
    }));
  if (t.isTypeScript(declared) && 'id' in declared) return [{ node: statement, names: [nameOf(declared.id)] }];
  const declares = t.isVariableDeclaration(declared) || t.isFunctionDeclaration(declared);
  const holdsState =
    t.isVariableDeclaration(declared) &&
    (declared.kind !== 'const' || declared.declarations.some(({ init }) => isCollection(init)));
  return [{ node: statement, names: declares ? Object.keys(t.getOuterBindingIdentifiers(declared)) : [], holdsState }];
}

function isCollection(value: t.Node | null | undefined): boolean {
  return t.isObjectExpression(value) || t.isArrayExpression(value) || t.isNewExpression(value);
}

function namesOfMember(member: t.Node, owner: t.ClassDeclaration): string[] {
  const name = nameOf(member);
  return [name && name !== 'constructor' ? name : nameOf(owner.id)];
}
