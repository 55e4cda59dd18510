// Finds where a module, a class, an object or a type declares a name.
import type { NodePath } from '../syntax/traverse.js';
import { textOf } from './modules.js';
import { allChildren, child, children, isMember, keyOf } from './syntax.js';

/** What a specifier brings in. With no `name`, it is the whole module. */
export function importOf(path: NodePath): { specifier: string; name?: string } | undefined {
  const { node, parent } = path;
  if (node.type === 'TSImportEqualsDeclaration' && node.moduleReference.type === 'TSExternalModuleReference') {
    return { specifier: node.moduleReference.expression.value };
  }
  if (!path.isModuleSpecifier() || !('source' in parent) || parent.source?.type !== 'StringLiteral') return undefined;
  const specifier = parent.source.value;
  if (node.type === 'ImportDefaultSpecifier') return { specifier, name: 'default' };
  if (node.type === 'ExportSpecifier') return { specifier, name: node.local.name };
  if (node.type !== 'ImportSpecifier') return { specifier };
  return { specifier, name: node.imported.type === 'Identifier' ? node.imported.name : node.imported.value };
}

/** The name `module.exports` stands for the whole of a CommonJS module. */
export function exportedAs(program: NodePath, name: string): NodePath[] {
  const targets = name === 'module.exports' ? [name] : [`exports.${name}`, `module.exports.${name}`];
  return children(program, 'body').flatMap((statement) => {
    const declaration = child(statement, 'declaration');
    if (statement.isExportDefaultDeclaration())
      return name === 'default' && declaration ? [child(declaration, 'id') ?? declaration] : [];
    if (statement.isExportNamedDeclaration()) {
      const specifiers = statement
        .get('specifiers')
        .filter((specifier) => textOf(specifier.get('exported') as NodePath) === name);
      if (declaration?.isTypeScript()) return isNamed(declaration, name) ? [declaration] : [];
      const declared = declaration?.getOuterBindingIdentifierPaths() as Record<string, NodePath> | undefined;
      return [...specifiers, ...(declared?.[name] ? [declared[name]] : [])];
    }
    return assignmentsIn([statement]).filter((assignment) =>
      targets.includes(textOf(assignment.get('left') as NodePath)),
    );
  });
}

export function declaredType(from: NodePath, name: string): NodePath | undefined {
  const statements = children(from.scope.getProgramParent().path, 'body');
  return statements
    .map((statement) => child(statement, 'declaration') ?? statement)
    .find((path) => path.isTypeScript() && isNamed(path, name));
}

export function declaredMembers(owner: NodePath, key: string): NodePath[] {
  const body = owner.isClass() || owner.isTSInterfaceDeclaration() ? child(owner, 'body') : undefined;
  const members = body ? children(body, 'body') : [...children(owner, 'properties'), ...children(owner, 'members')];
  const declared = members.filter(({ node }) => keyOf(node) === key);
  const construction = members.find((path) => path.isClassMethod({ kind: 'constructor' }));
  if (!construction) return declared;
  const parameters = children(construction, 'params').filter((path) => isParameterProperty(path, key));
  const assignments = assignmentsIn(children(construction.get('body') as NodePath, 'body')).filter((assignment) => {
    const target = assignment.get('left') as NodePath;
    return isMember(target) && child(target, 'object')?.isThisExpression() && keyOf(target.node) === key;
  });
  return [...declared, ...parameters, ...assignments];
}

/** The `private log: Logger` of the constructor that `from` is in. */
export function parameterProperty(from: NodePath, name: string): NodePath | undefined {
  const construction = from.findParent((up) => up.isClassMethod({ kind: 'constructor' }));
  return construction ? children(construction, 'params').find((path) => isParameterProperty(path, name)) : undefined;
}

export function returnedBy(definition: NodePath): NodePath[] {
  const returnsIn = (path: NodePath): NodePath[] => {
    if (path.isReturnStatement()) return children(path, 'argument');
    return path.isFunction() || path.isExpression() ? [] : allChildren(path).flatMap(returnsIn);
  };
  return children(definition, 'body').flatMap((body) => (body.isExpression() ? [body] : returnsIn(body)));
}

/** The top-level statement that holds `definition`, and the top-level declarations that it mentions. */
export function textAround(definition: NodePath): string {
  const topOf = (path: NodePath) => path.find((up) => up.parentPath?.isProgram() === true) ?? path;
  const text = textOf(topOf(definition));
  const program = definition.scope.getProgramParent();
  const mentioned = [...new Set(text.match(/[\w$]+/g))].flatMap((word) => program.getOwnBinding(word)?.path ?? []);
  return [text, ...mentioned.map((path) => textOf(topOf(path)))].join('\n');
}

function isParameterProperty(path: NodePath, name: string): boolean {
  const parameter = child(path, 'parameter');
  return parameter !== undefined && (child(parameter, 'left') ?? parameter).isIdentifier({ name });
}

function isNamed(declaration: NodePath, name: string): boolean {
  return child(declaration, 'id')?.isIdentifier({ name }) === true;
}

/** Both assignments of `exports = module.exports = value` count. */
function assignmentsIn(statements: readonly NodePath[]): NodePath[] {
  const chain = (path: NodePath | undefined): NodePath[] =>
    path?.isAssignmentExpression() ? [path, ...chain(path.get('right'))] : [];
  return statements.flatMap((statement) =>
    statement.isExpressionStatement() ? chain(statement.get('expression')) : [],
  );
}
