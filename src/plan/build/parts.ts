// Finds the least of a file that the compiler has to check.
import { contains, overlaps } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { ts } from './typescript.js';

const spanOf = ({ pos, end }: ts.Node): Range => [pos, end];

/** The smallest statements and methods, among `nodes` or inside them, that hold the ranges. */
export function partsHolding(nodes: readonly ts.Node[], ranges: readonly Range[]): ts.Node[] {
  return nodes.flatMap((node) => {
    const own = ranges.filter((range) => overlaps(range, spanOf(node)));
    if (own.length === 0) return [];
    const inner = partsOf(node);
    return own.every((range) => inner.some((part) => contains(spanOf(part), range)))
      ? partsHolding(inner, own)
      : [node];
  });
}

/** A callback has none: the call that takes it gives its parameters their types, so the two are checked together. */
function partsOf(node: ts.Node): readonly ts.Node[] {
  if (ts.isClassDeclaration(node)) return node.members.filter(ts.isMethodDeclaration);
  const declared = ts.isVariableStatement(node) ? node.declarationList.declarations[0]?.initializer : node;
  const body = declared && ts.isFunctionLike(declared) && 'body' in declared ? declared.body : undefined;
  return body && ts.isBlock(body) ? body.statements : [];
}

/** The top-level statement that holds the edit, and those whose types can follow from it, by the names in them. */
export function dependingOn(file: ts.SourceFile, edit: Range): Range[] {
  const reached = new Set(file.statements.filter((statement) => overlaps(spanOf(statement), edit)));
  for (const statement of reached) {
    for (const name of namesGivenBy(statement, file)) {
      for (const other of file.statements) if (wordsIn(other, file).has(name)) reached.add(other);
    }
  }
  return [...reached].map(spanOf);
}

function namesGivenBy(statement: ts.Statement, file: ts.SourceFile): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => [...wordsIn(name, file)]);
  // `Menu.Item = Item` adds to the type of `Menu`.
  if (ts.isExpressionStatement(statement)) return [...wordsIn(statement, file)].slice(0, 1);
  return 'name' in statement && statement.name ? [...wordsIn(statement.name as ts.Node, file)] : [];
}

const words = new WeakMap<ts.Node, ReadonlySet<string>>();

function wordsIn(node: ts.Node, file: ts.SourceFile): ReadonlySet<string> {
  const found = words.get(node) ?? new Set(node.getText(file).match(/[\p{ID_Continue}$]+/gu));
  words.set(node, found);
  return found;
}
