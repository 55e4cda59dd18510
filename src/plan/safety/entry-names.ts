// Finds the names by which code in another file could lead to some lines of this one.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import { hasLineIn, rangeOf } from '../../syntax/code/lines.js';
import { isCall, nameOf, nodesIn } from '../../syntax/code/syntax.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { MAX_CALLS } from './origins.js';
import { CHANGES } from './variables.js';

export interface EntryNames {
  readonly named: ReadonlySet<string>;
  /** The default export leads there too, and may be imported under any name. */
  readonly isDefault: boolean;
}

/** A statement at the top of the file, or a member of a class there. */
interface Part {
  readonly node: t.Node;
  readonly names: readonly string[];
  readonly isDefault?: boolean;
  readonly isFunction?: boolean;
}

/**
 * Those of the parts that hold the lines, of the variables that these change, and of all that name such a part, as
 * many calls away as a filter is followed. `lines` ascends.
 */
export function namesLeadingTo({ scripts, source }: ParsedSource, lines: readonly number[]): EntryNames {
  const parts = scripts.flatMap(({ ast }) => ast.program.body).flatMap(partsOf);
  const naming = byName(parts, ({ node }) => namesInText(source.slice(...rangeOf(node))));
  const variables = byName(parts, ({ names, isFunction }) => (isFunction ? [] : names));
  const changed = parts.filter(({ node: { loc } }) => hasLineIn(lines, loc?.start.line ?? 0, loc?.end.line ?? 0));

  const callsTo = new Map<Part, number>();
  const reach = (part: Part, before: number): void => {
    const calls = before + (part.isFunction ? 1 : 0);
    if (calls > MAX_CALLS || calls >= (callsTo.get(part) ?? Infinity)) return;
    callsTo.delete(part);
    callsTo.set(part, calls);
  };
  for (const part of [...changed, ...changed.flatMap(namesChangedBy).flatMap(variables)]) reach(part, 0);
  // A map's loop also visits what is added to it.
  for (const [{ names }, calls] of callsTo) for (const part of names.flatMap(naming)) reach(part, calls);
  const reached = [...callsTo.keys()];
  return { named: new Set(reached.flatMap(({ names }) => names)), isDefault: reached.some((part) => part.isDefault) };
}

function byName(parts: readonly Part[], namesOf: (part: Part) => readonly string[]): (name: string) => Part[] {
  const mentions = parts.flatMap((part) => [...new Set(namesOf(part))].map((name) => ({ name, part })));
  const groups = groupBy(mentions, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ part }) => part) ?? [];
}

/** The `filter` and the `owner` of `filter.owner = id`, or the `ids` of `ids.push(id)`. */
function namesChangedBy({ node: code }: Pick<Part, 'node'>): string[] {
  const targets = nodesIn(code).flatMap((node): t.Node[] => {
    if (t.isAssignmentExpression(node)) return [node.left];
    if (!isCall(node) || !CHANGES.test(nameOf(node))) return [];
    return nameOf(node) === 'assign' ? node.arguments.slice(0, 1) : [node.callee];
  });
  return targets.flatMap(nodesIn).map(nameOf);
}

function partsOf(statement: t.Statement): Part[] {
  if (t.isImportDeclaration(statement)) return [];
  if (t.isExportNamedDeclaration(statement) && !statement.declaration)
    return statement.specifiers.map((node) => {
      const name = nameOf(node.exported);
      return { node, names: [name], isDefault: name === 'default' };
    });
  const declared = t.isExportDeclaration(statement) && 'declaration' in statement ? statement.declaration : statement;
  if (t.isClassDeclaration(declared))
    return declared.body.body.map((node) => ({ node, names: [nameIn(declared, node)], isFunction: t.isMethod(node) }));
  if (t.isTypeScript(declared) && 'id' in declared) return [{ node: statement, names: [nameOf(declared.id)] }];
  const declares = t.isVariableDeclaration(declared) || t.isFunctionDeclaration(declared);
  const names = declares ? Object.keys(t.getOuterBindingIdentifiers(declared)) : [];
  const values = t.isVariableDeclaration(declared) ? declared.declarations.map(({ init }) => init) : [declared];
  const isDefault = t.isExportDefaultDeclaration(statement) || namesChangedBy({ node: statement }).includes('exports');
  return [{ node: statement, names, isDefault, isFunction: values.every((value) => t.isFunction(value)) }];
}

function nameIn(owner: t.ClassDeclaration, member: t.Node): string {
  const name = nameOf(member);
  return name && name !== 'constructor' ? name : nameOf(owner.id);
}
