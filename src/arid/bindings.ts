// Works out what an expression is bound to: through imports, aliases, factories, fields and type annotations.

import { memoise } from '../base/memo.js';
import type { Binding, NodePath } from '../syntax/traverse.js';
import { declaredMembers, declaredType, exportedAs, importOf, parameterProperty, returnedBy } from './declarations.js';
import { moduleOf } from './modules.js';
import { extendName, spelling } from './names.js';
import { merge, type Origin } from './origin.js';
import { calleeOf, child, children, isMember, keyOf, wrapped } from './syntax.js';

const unknown: Origin = { names: [] };
const remembered = memoise(trace);

export function originOf(path: NodePath | undefined): Origin {
  return (path && remembered(path)) ?? unknown;
}

function trace(path: NodePath): Origin {
  const inner = wrapped(path) ?? (path.isTSTypeAnnotation() ? path.get('typeAnnotation') : undefined);
  if (inner) return merge(originOf(inner), originOf(child(path, 'typeAnnotation')));
  if (path.isIdentifier() || path.isJSXIdentifier()) return ofIdentifier(path);
  if (isMember(path)) return member(originOf(child(path, 'object')), keyOf(path.node) ?? '[]');
  if (calleeOf(path)) return ofCall(path);
  const { node } = path;
  switch (node.type) {
    case 'ThisExpression':
      return { names: ['~this'], definition: ownerOfThis(path) };
    case 'MetaProperty':
      return { names: [`${node.meta.name}.${node.property.name}`] };
    case 'StringLiteral':
      return { names: [`"${node.value}"`], definition: path };
    case 'TemplateLiteral':
      return { names: [`"${node.quasis.map(({ value }) => value.raw).join('')}"`], definition: path };
    case 'LogicalExpression':
    case 'ConditionalExpression': {
      const sides = node.type === 'LogicalExpression' ? ['left', 'right'] : ['consequent', 'alternate'];
      const choices = path.isLogicalExpression({ operator: '&&' }) ? ['right'] : sides;
      return { names: merge(...choices.map((key) => originOf(child(path, key)))).names, definition: path };
    }
    case 'AssignmentExpression':
      return originOf(child(path, 'right'));
    case 'TSTypeReference':
      return ofType(path);
    case 'JSXMemberExpression':
      return member(originOf(child(path, 'object')), node.property.name);
    case 'TSQualifiedName':
      return member(originOf(child(path, 'left')), node.right.name);
    case 'TSTypeQuery':
      return originOf(child(path, 'exprName'));
    case 'TSUnionType':
      return merge(...children(path, 'types').map(originOf));
    default:
      return path.isTSType() || path.isExpression() || path.isFunction() || path.isClass()
        ? { names: [], definition: path }
        : ofDeclaration(path);
  }
}

function ofIdentifier(path: NodePath & { node: { name: string } }): Origin {
  const { name } = path.node;
  const spelt = { names: [`~${spelling(name)}`] };
  const binding = path.scope.getBinding(name);
  if (binding) return merge(ofBinding(binding), spelt);
  // Babel binds neither types nor parameter properties.
  const declared = path.parentPath?.isTSTypeReference() ? declaredType(path, name) : parameterProperty(path, name);
  return merge(declared ? originOf(declared) : { names: [name] }, spelt);
}

function ofBinding({ path, identifier, scope, constantViolations }: Binding): Origin {
  const nodePath = path.getBindingIdentifierPaths()[identifier.name] as NodePath | undefined;
  const imported = importOf(path) !== undefined;
  const first = imported || path.isFunction() || path.isClass() ? originOf(path) : ofTarget(nodePath);
  const later = constantViolations.filter(
    (write) => write.isAssignmentExpression({ operator: '=' }) || write.isAssignmentExpression({ operator: '??=' }),
  );
  const own = !imported && scope.path.isProgram() ? [`./${moduleOf(path).path}#${identifier.name}`] : [];
  const { names, definition } = merge(first, ...later.map(originOf), { names: own });
  return constantViolations.length === 0 ? { names, definition } : { names };
}

/** What a variable, a parameter or a part of a destructuring pattern receives. */
function ofTarget(target: NodePath | null | undefined): Origin {
  const parent = target?.parentPath;
  if (!target || !parent) return unknown;
  const annotated = originOf(child(target, 'typeAnnotation'));
  if (parent.isVariableDeclarator()) return merge(originOf(child(parent, 'init')), annotated);
  if (parent.isAssignmentPattern())
    return merge(ofTarget(parent), annotated, { names: originOf(parent.get('right')).names });
  if (parent.isObjectProperty()) return member(ofTarget(parent.parentPath), keyOf(parent.node) ?? '[]');
  if (parent.isArrayPattern()) return member(ofTarget(parent), String(target.key));
  if (parent.listKey !== 'arguments' || !parent.isFunction()) return annotated;
  const takenBy = originOf(calleeOf(parent.parentPath)).names.filter((name) => !name.startsWith('~'));
  return merge(annotated, { names: takenBy.map((name) => `${name}(=>)`) });
}

function ofDeclaration(path: NodePath): Origin {
  const imported = importOf(path);
  if (imported) {
    const whole = ofModule(path, imported.specifier);
    if (!imported.name) return whole;
    return merge(member(whole, imported.name), {
      names: imported.name === 'default' ? [] : [`~${spelling(imported.name)}`],
    });
  }
  if (path.isExportSpecifier()) return originOf(path.get('local'));
  if (path.isTSParameterProperty()) return ofTarget(child(path.get('parameter'), 'left') ?? path.get('parameter'));
  if (path.isTSInterfaceDeclaration()) return { names: [], definition: path };
  return merge(originOf(child(path, 'value')), originOf(child(path, 'typeAnnotation')));
}

function ofModule(from: NodePath, specifier: string): Origin {
  const program = moduleOf(from).follow(specifier);
  if (!program)
    return { names: /^(@?\w|\$(app|env)\/)/.test(specifier) ? [`${specifier.replace(/^node:/, '')}#`] : [] };
  const [whole] = exportedAs(program, 'module.exports');
  return whole ? originOf(whole) : { names: [], definition: program };
}

function ofCall(path: NodePath): Origin {
  const callee = calleeOf(path) as NodePath;
  const [first] = children(path, 'arguments');
  const loads = callee.isImport() || callee.isIdentifier({ name: 'require' });
  if (loads && first?.isStringLiteral()) return ofModule(path, first.node.value);
  if (isMember(callee) && keyOf(callee.node) === 'bind') return originOf(child(callee, 'object'));
  const called = originOf(callee);
  if (called.names.includes('util#promisify'))
    return { names: originOf(first).names.map((name) => `util#promisify(${name})`) };
  if (called.names.includes('@angular/core#inject')) return result(originOf(first));
  if (called.names.includes('react#useCallback') || called.names.includes('Object.freeze')) return originOf(first);
  return result(called.names.includes('react#useMemo') ? originOf(first) : called);
}

/** A value of a type is named like an instance of it. */
function ofType(reference: NodePath): Origin {
  const type = originOf(child(reference, 'typeName'));
  const parameters = child(reference, 'typeParameters');
  const argument = originOf(parameters && children(parameters, 'params')[0]);
  if (type.names.includes('ReturnType')) return result(argument);
  if (type.names.some((name) => /^(Pick|Omit|Partial|Readonly|Promise|Awaited)$/.test(name))) return argument;
  const aliased = type.names.filter((name) => name.endsWith('()'));
  const names = type.names.includes('Console') ? ['console'] : [...aliased, ...result({ names: type.names }).names];
  return { names, definition: type.definition };
}

function result({ names, definition }: Origin): Origin {
  const called = { names: names.map((name) => `${name}()`) };
  if (definition?.isClass()) return { ...called, definition };
  if (!definition?.isFunction()) return called;
  const returned = returnedBy(definition);
  const made = merge(...returned.map(originOf), originOf(child(definition, 'returnType')));
  // How a function spells its result inside says nothing to its callers.
  const bound = made.names.filter((name) => !name.startsWith('~') || name.endsWith('()'));
  return merge({ names: bound, definition: returned.length === 1 ? made.definition : undefined }, called);
}

function member(owner: Origin, key: string, depth = 0): Origin {
  const { names, definition } = owner;
  if (key === 'default' && !definition?.isProgram()) return owner;
  const extended = { names: names.map((name) => extendName(name, key)) };
  if (!definition || depth > 8) return extended;
  const declared = definition.isProgram() ? exportedAs(definition, key) : declaredMembers(definition, key);
  if (declared.length > 0) {
    const found = merge(...declared.map(originOf), extended);
    return isFixed(definition, declared, found) ? found : { names: found.names };
  }
  if (key === 'default') return owner;
  return merge(...inherited(definition, key).map((parent) => member(parent, key, depth + 1)), extended);
}

/** A field's first value says little of its later ones, unless it is code or an object. */
function isFixed(owner: NodePath, declared: readonly NodePath[], { definition }: Origin): boolean {
  return (
    owner.isProgram() ||
    (!definition?.isLiteral() && declared.filter((path) => path.isAssignmentExpression()).length < 2)
  );
}

function inherited(definition: NodePath, key: string): Origin[] {
  if (definition.isClass()) return [result(originOf(child(definition, 'superClass')))];
  const statements = definition.isProgram() ? children(definition, 'body') : [];
  return statements.flatMap((statement) =>
    statement.isExportAllDeclaration() && moduleOf(statement).mayExport(statement.node.source.value, key)
      ? [ofModule(statement, statement.node.source.value)]
      : [],
  );
}

function ownerOfThis(path: NodePath): NodePath | undefined {
  const holder = path.findParent(
    (up) => (up.isFunction() && !up.isArrowFunctionExpression()) || up.parentPath?.isClassBody() === true,
  );
  if (holder?.parentPath?.isClassBody()) return holder.parentPath.parentPath;
  return holder?.isObjectMethod() ? holder.parentPath : undefined;
}
