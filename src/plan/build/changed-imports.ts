// Follows the imports whose types a mutant changes through one importer. Mostly the change goes no further than a few
// expressions: `LIMITS.page` keeps its type when another field of `LIMITS` is dropped.
import { groupBy } from '../../base/collections.js';
import type { Range } from '../../syntax/operator.js';
import { steersFlow } from './flow-calls.js';
import { isComputedType, isElement } from './parts.js';
import { nodeAt, ts } from './typescript.js';

/** The same node in the importer's plain file, and in the copy that imports the mutant. */
interface Pair {
  readonly plain: ts.Node;
  readonly copy: ts.Node;
}

/** Code to check, and the names that it gives another type. */
interface Step {
  readonly node: ts.Node;
  readonly names: readonly string[];
}

/** Imports under no name of their own, and errors that only a check of the whole file finds. */
const NEEDS_WHOLE_FILE = /\bexport (type )?\*|\b(import|require)\s*\(|@ts-expect-error/;

/** All the code that can have a new error. Undefined if that may be any, or if the file's own exports may change. */
export function usesOfChanged(
  changed: readonly string[],
  plain: ts.SourceFile,
  copy: ts.SourceFile,
  checker: ts.TypeChecker,
): Range[] | undefined {
  if (!/\.[mc]?tsx?$/.test(copy.fileName) || NEEDS_WHOLE_FILE.test(copy.text)) return undefined;
  const pairOf = (node: ts.Node): Pair => ({ copy: node, plain: nodeAt(plain, [node.end - 1, node.end]) });
  const names = new Set(
    copy.statements.filter(ts.isImportDeclaration).flatMap((declaration) => {
      const from = pairOf(declaration.moduleSpecifier);
      const isCopied = checker.getSymbolAtLocation(from.copy) !== checker.getSymbolAtLocation(from.plain);
      return isCopied ? localNames(declaration, changed) : [];
    }),
  );
  const mentions = groupBy(names.size > 0 ? mentionsIn(copy) : [], ({ text }) => text);
  const ranges: Range[] = [];
  for (const name of names) {
    for (const mention of mentions.get(name) ?? []) {
      const step = stepFrom(pairOf(mention), checker);
      if (!step) return undefined;
      ranges.push([step.node.getStart(copy), step.node.end]);
      for (const next of step.names) names.add(next);
    }
  }
  return ranges;
}

function localNames({ importClause }: ts.ImportDeclaration, changed: readonly string[]): string[] {
  const { name, namedBindings } = importClause ?? {};
  const named =
    namedBindings && ts.isNamedImports(namedBindings)
      ? namedBindings.elements.filter((one) => changed.includes((one.propertyName ?? one.name).text))
      : [namedBindings];
  return [changed.includes('default') ? name : undefined, ...named.map((one) => one?.name)].flatMap(
    (local) => local?.text ?? [],
  );
}

function mentionsIn(file: ts.SourceFile): ts.Identifier[] {
  const found: ts.Identifier[] = [];
  const visit = (node: ts.Node): void => {
    if (!ts.isIdentifier(node)) node.forEachChild(visit);
    else if (!isLabel(node)) found.push(node);
  };
  for (const statement of file.statements) if (!ts.isImportDeclaration(statement)) visit(statement);
  return found;
}

/** The name of a property, or of what is being declared. */
function isLabel(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent) || ts.isExportSpecifier(parent)) return false;
  return (parent as ts.NamedDeclaration).name === node;
}

/** Goes outwards, to the first code that hides the change from all round it, or that gives it a name. */
function stepFrom(mention: Pair, checker: ts.TypeChecker): Step | undefined {
  const isSame = ({ plain, copy }: Pair): boolean =>
    checker.getTypeAtLocation(plain) === checker.getTypeAtLocation(copy);
  // An assignment takes the change along to the rest of its function.
  let isAssigned = false;
  for (let pair = mention; !ts.isSourceFile(pair.copy.parent); ) {
    const inner = pair.copy;
    pair = { plain: pair.plain.parent, copy: inner.parent };
    const node = pair.copy;
    if (ts.isFunctionLike(node) && !isCalledOnTheSpot(node)) {
      isAssigned = false;
      if (node.type && 'body' in node && node.body === inner) return { node, names: [] };
    }
    isAssigned ||= assigns(node);
    if (isAssigned) continue;
    if (isElement(node) || isPlainCallStatement(node, checker)) return { node, names: [] };
    if (isKnownByItsType(node) && isSame(pair)) return { node, names: [] };
    const names = namesDeclaredBy(node);
    if (names) return isExported(node as ts.Declaration) ? undefined : { node, names };
  }
  return undefined;
}

/** Nothing but its type matters to the code round it. A method's type can depend on the object that it is called on. */
function isKnownByItsType(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) return !isCallee(node);
  // `[Key in keyof Row]` takes over which fields of `Row` are optional.
  return isComputedType(node) && !ts.isTypeParameterDeclaration(parent);
}

function isCallee(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isParenthesizedExpression(parent) || ts.isNonNullExpression(parent)) return isCallee(parent);
  return ts.isTaggedTemplateExpression(parent) || (ts.isCallExpression(parent) && parent.expression === node);
}

function isCalledOnTheSpot(node: ts.SignatureDeclaration): boolean {
  return isCallee(node) && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async);
}

/** The type of `const all = []` grows with what is put into it, and that of a generator with what it yields. */
function assigns(node: ts.Node): boolean {
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression))
    return /^(push|unshift)$/.test(node.expression.name.text);
  if (!ts.isBinaryExpression(node)) return ts.isYieldExpression(node);
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

function isPlainCallStatement(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (!ts.isExpressionStatement(node)) return false;
  const { expression: call } = node;
  if (!ts.isCallExpression(call)) return ts.isAwaitExpression(call);
  return !steersFlow([call.expression.pos, call.expression.end], node.getSourceFile(), checker);
}

function namesDeclaredBy(node: ts.Node): string[] | undefined {
  const namesIn = (name: ts.BindingName): string[] =>
    ts.isIdentifier(name) ? [name.text] : name.elements.flatMap((one) => ('name' in one ? namesIn(one.name) : []));
  const isNamed = ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node) || ts.isTypeAliasDeclaration(node);
  return isNamed && node.name ? namesIn(node.name) : undefined;
}

/** What is declared in a namespace or in `declare global` counts too. */
function isExported(node: ts.Declaration): boolean {
  const hasModifier = Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
  return hasModifier || ts.findAncestor(node, ts.isModuleDeclaration) !== undefined;
}
