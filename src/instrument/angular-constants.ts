// Finds the constants that Angular's compiler works out from their text, for a decorator that names them.
import * as t from '@babel/types';
import { descendants, dottedName, withoutCasts } from './cursor.js';

const DECORATOR = /^(Component|Directive|Pipe|NgModule|Input|Output|Host(Binding|Listener))$/;
const DECLARABLE = /^[A-Z]\w*(Module|Component|Directive|Pipe)$/;

export function angularConstants(statements: readonly t.Node[]): Set<t.Node> {
  const constants = statements
    .map((statement) => (t.isExportNamedDeclaration(statement) ? statement.declaration : statement))
    .flatMap((node) => (t.isVariableDeclaration(node) ? node.declarations : []));
  const isAngular = statements.some((one) => t.isImportDeclaration(one) && one.source.value.startsWith('@angular/'));
  const found = new Set<t.Node>(
    constants.filter(({ init }) => init && listsDeclarables(withoutCasts(init), isAngular)),
  );
  if (!isAngular) return found;

  const decorators = statements
    .flatMap((statement) => descendants(statement))
    .filter(
      (node) =>
        t.isDecorator(node) &&
        t.isCallExpression(node.expression) &&
        DECORATOR.test(dottedName(node.expression.callee)),
    );
  // A set's loop also visits what is added to it, so constants that name others are followed.
  const read = new Set([...decorators, ...found]);
  for (const node of read) {
    const names = new Set(descendants(node, isCopiedOption).map(dottedName));
    for (const constant of constants) if (names.has(dottedName(constant.id))) read.add(constant);
  }
  return new Set(constants.filter((constant) => read.has(constant)));
}

/** The compiler copies these options of a decorator as they are written, so they run like any other code. */
export function isCopiedOption(node: t.Node): boolean {
  return t.isObjectProperty(node) && /^(providers|viewProviders|animations)$/.test(dottedName(node.key));
}

/** A list of classes, such as `[CommonModule, PricePipe]`, is there for the decorators of other files. */
function listsDeclarables(node: t.Node, isAngular: boolean): boolean {
  if (!t.isArrayExpression(node) || node.elements.length === 0) return false;
  const names = node.elements.map((item) => (item ? dottedName(t.isSpreadElement(item) ? item.argument : item) : ''));
  return names.every((name) => /^[A-Z]/.test(name)) && (isAngular || names.some((name) => DECLARABLE.test(name)));
}
