// Finds the calls whose type follows from their text and from the types of a few inputs, and from nothing else.
import { ts } from './typescript.js';

export interface ClosedCall {
  readonly node: ts.CallExpression;
  /** The call, with the code round it that says which type is expected of it. */
  readonly text: string;
  /** The parts of that text which can name a value or a type. */
  readonly parts: readonly (ts.Node | undefined)[];
}

type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export function closedCallsIn(file: ts.SourceFile): ClosedCall[] {
  const found: ClosedCall[] = [];
  const visit = (node: ts.Node): void => {
    const call = ts.isCallExpression(node) && closedCallAt(node, file.text);
    if (call) found.push(call);
    node.forEachChild(visit);
  };
  visit(file);
  return found;
}

/** What is expected of an argument depends on the other arguments, so a call in that place is not closed. */
function closedCallAt(node: ts.CallExpression, source: string): ClosedCall | undefined {
  let value: ts.Node = node;
  while (ts.isParenthesizedExpression(value.parent) || ts.isAwaitExpression(value.parent)) value = value.parent;
  const { parent } = value;
  const textFrom = ({ pos }: ts.Node, end: number): string => source.slice(pos, end).trim();
  // A call that is a whole statement can narrow a type, unless it is awaited.
  if (ts.isPropertyAccessExpression(parent) || (ts.isExpressionStatement(parent) && ts.isAwaitExpression(value)))
    return { node, text: textFrom(value, value.end), parts: [node] };
  if (ts.isAsExpression(parent) || ts.isVariableDeclaration(parent))
    return { node, text: textFrom(parent, parent.end), parts: [parent] };
  const owner = ts.isReturnStatement(parent) ? ts.findAncestor(parent, ts.isFunctionLike) : parent;
  if (!owner || !saysWhatItReturns(owner)) return undefined;
  return { node, text: textFrom(owner, owner.parameters.pos) + textFrom(value, value.end), parts: [node, owner.type] };
}

/** A callback without a return type is given one by the call that takes it. */
function saysWhatItReturns(node: ts.Node): node is ts.SignatureDeclaration {
  if (!ts.isFunctionLike(node) || ts.isAccessor(node)) return false;
  const { type, parent } = node;
  const isFreeVariable = ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name) && !parent.type;
  return Boolean(type) || ts.isFunctionDeclaration(node) || ts.isClassLike(parent) || isFreeVariable;
}

/** Undefined if the call holds code whose type depends on more, such as a callback. */
export function inputsOf({ parts }: ClosedCall): ts.Node[] | undefined {
  const inputs: ts.Node[] = [];
  const isOpen = (node: ts.Node | undefined): boolean => {
    if (!node || ts.isConstTypeReference(node) || isLabel(node)) return false;
    if (isInput(node)) {
      inputs.push(node);
      return false;
    }
    // A method's type can depend on the object that it is called on.
    const callee = ts.isCallExpression(node) ? node.expression : ts.isTaggedTemplateExpression(node) && node.tag;
    const method = callee && unwrapped(callee);
    if (method && isAccess(method) && isInput(method) && !isNamespace(method.expression))
      inputs.push(method.expression);
    // A template of constants has its own text for a type.
    if (ts.isTemplateExpression(node)) inputs.push(node);
    return ts.isFunctionLike(node) || OPEN_KINDS.has(node.kind) || Boolean(node.forEachChild(isOpen));
  };
  return parts.some(isOpen) ? undefined : inputs;
}

const OPEN_KINDS = new Set([
  ts.SyntaxKind.ClassExpression,
  ts.SyntaxKind.ImportKeyword,
  ts.SyntaxKind.JsxElement,
  ts.SyntaxKind.JsxFragment,
  ts.SyntaxKind.JsxSelfClosingElement,
  ts.SyntaxKind.SuperKeyword,
  ts.SyntaxKind.YieldExpression,
]);

/** The whole of `order.owner.id` is one input, since a check can narrow it without narrowing `order`. */
function isInput(node: ts.Node): boolean {
  if (isAccess(node)) return !ts.isCallExpression(rootOf(node));
  const isName = ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword;
  return isName || ts.isTypeNode(node) || ts.isShorthandPropertyAssignment(node);
}

/** The `z` of `import * as z`, whose type the compiler may make anew for each file that imports it. */
function isNamespace(node: ts.Node): boolean {
  if (!ts.isIdentifier(node)) return false;
  return node.getSourceFile().statements.some((statement) => {
    const names = ts.isImportDeclaration(statement) && statement.importClause?.namedBindings;
    return names && ts.isNamespaceImport(names) && names.name.text === node.text;
  });
}

/** The name of a property, or of a variable that is being declared. */
function isLabel(node: ts.Node): boolean {
  const { name, propertyName } = node.parent as Partial<ts.BindingElement>;
  return ts.isIdentifier(node) && (node === name || node === propertyName);
}

function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

function rootOf(access: Access): ts.Node {
  const object = unwrapped(access.expression);
  return isAccess(object) ? rootOf(object) : object;
}

function unwrapped(node: ts.Node): ts.Node {
  return ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) ? unwrapped(node.expression) : node;
}
