// Recognises the values and results that other code counts on, so that it throws if they are lost.
import * as t from '@babel/types';
import { returnedBy } from '../../arid/declarations.js';
import { templateReadsOf } from '../../arid/template-names.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isPayload } from '../../syntax/code/http.js';
import { isOnOneLine } from '../../syntax/code/lines.js';
import { isCall, isJsx, isMember, methodOf, nameOf, nodesIn, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import { kindOf, namesFunction, suggestedKindOf } from '../../syntax/code/values.js';
import { bindingOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';
import { areInOtherBranches } from './destinations.js';
import { isMachinery, isService } from './machinery.js';
import { valueLeftBy } from './replacements.js';
import { isObjectArgument, readsField, takesStrictly } from './strict-uses.js';
import { callersThrowOn, throwsIn, throwsOn } from './value-flow.js';

export function isNeededValue({ nodePath, found }: Candidate): boolean {
  const value = valueLeftBy(found);
  if (noValueWillDo(nodePath) || throwsOn(nodePath, value)) return true;
  if (t.isVariableDeclarator(nodePath.parent) && t.isPattern(nodePath.parent.id))
    return nameOf(nodePath.node) === 'useState';
  if (value === undefined)
    return (
      isRequiredArgument(nodePath) ||
      isInstance(nodePath) ||
      memoisesObject(nodePath.node) ||
      isNeeded(nodePath.parent) ||
      (nodePath.key === 'argument' && endsRouteHandler(nodePath))
    );
  return !suggestedKindOf(nodePath) && isRequiredArgument(nodePath);
}

/** `useMemo(() => ({ … }), […])`, which is made to be read into. */
function memoisesObject(node: t.Node): boolean {
  const [make] = isCall(node) && nameOf(node) === 'useMemo' ? node.arguments : [];
  return t.isFunction(make) && t.isObjectExpression(unwrapped(make.body));
}

/** It is a part of the program, such as a service or a function, and no data. */
export function noValueWillDo(value: NodePath): boolean {
  const isCallback = value.listKey === 'arguments' && namesFunction(value.node, value.scope);
  return isCallback || isMachinery(value) || isWiring(value) || handsOutFunction(value) || handsOnService(value);
}

export function isNeededReturn(exit: NodePath): boolean {
  const isLast = exit.parentPath?.parentPath?.isFunction() === true;
  const value = exit.get('argument') as NodePath;
  return (
    isLast && (isNeeded(exit.node) || endsRouteHandler(exit) || noValueWillDo(value) || callersThrowOn(exit, undefined))
  );
}

/** `:order="order"`, in a template that reads `order.total`: so will the component. */
export function isObjectProp(value: NodePath): boolean {
  const element = value.findParent((outer) => outer.isJSXOpeningElement());
  if (!value.isIdentifier() || !bindingOf(value.node) || !/^[A-Z]|-/.test(nameOf(element?.node))) return false;
  const reads = templateReadsOf(value.node.name, value);
  return (
    reads.some((read) => t.isMemberExpression(read.parent) && readsField(read)) &&
    !reads.some(({ key }) => key === 'test')
  );
}

export function isRequiredArgument(value: NodePath): boolean {
  const isOnlyOptions = value.isObjectExpression() && value.key === 0 && value.listKey === 'arguments';
  return isOnlyOptions || takesStrictly(value, true) || isObjectArgument(value);
}

/** The `save` of a hook's `return { save }`, which its user calls, or the whole of that object. */
export function handsOutFunction(part: NodePath): boolean {
  if (part.isObjectExpression()) return part.get('properties').some(handsOutFunction);
  const field = part.key === 'value' ? part.parentPath : part;
  if (!field?.isObjectProperty({ shorthand: true })) return false;
  return t.isReturnStatement(field.parentPath.parent) && namesFunction(field.node.value, part.scope);
}

/** A module's export, a decorator's argument, an enum for a template, or a database or service that is handed on. */
function isWiring(value: NodePath): boolean {
  const { node, parentPath, listKey, key } = value;
  // The `() => User` by which a decorator names a type.
  if (key === 'body') return t.isDecorator(parentPath?.parentPath?.parent);
  if (parentPath?.isClassProperty()) return t.isIdentifier(node, { name: nameOf(parentPath.node) });
  if (listKey !== 'arguments') return !!parentPath && isExport(parentPath.parent);
  const decorated = parentPath?.parentPath?.isDecorator() ? parentPath.parentPath.parentPath : undefined;
  return (!!decorated && (decorated.listKey === 'params' || !suggestedKindOf(value))) || isService(node);
}

export function isExport(statement: t.Node): boolean {
  const assignment = t.isExpressionStatement(statement) ? statement.expression : undefined;
  return t.isAssignmentExpression(assignment) && t.matchesPattern(assignment.left, 'module.exports');
}

/** Callers count on a constructor's fields, and on a result that is no plain value. The other lines have breaks of their own. */
export function losesResult(body: NodePath): boolean {
  const { node, parentPath: owner } = body;
  if (!t.isBlockStatement(node) || !owner?.isFunction()) return false;
  if (callersThrowOn(body, undefined) || endsRouteHandler(body)) return true;
  if (isOnOneLine(node)) return false;
  return owner.isClassMethod({ kind: 'constructor' }) || returnedBy(owner).some(isReadByCaller);
}

/** Next.js and SvelteKit throw if a function that is named for a method gives no response. */
function endsRouteHandler(part: NodePath): boolean {
  const { node, parent } = part.getFunctionParent() ?? {};
  const name = t.isFunctionDeclaration(node) ? node.id : t.isVariableDeclarator(parent) ? parent.id : undefined;
  return /^(GET|POST|PUT|PATCH|DELETE)$/.test(nameOf(name));
}

/** An object, a list, a part of the program, or whatever a service gives. */
function isReadByCaller(value: NodePath): boolean {
  const result = unwrapped(value.node);
  if (isNeeded(value.parent) || isMachinery(value) || t.isObjectExpression(result) || t.isNewExpression(result))
    return true;
  const isFromService = isCall(result) && nodesIn(result.callee).some((part) => t.isThisExpression(part));
  return kindOf(result) === 'array' || (isFromService && !kindOf(result));
}

/** A field that holds a function whose result is wanted, and which is therefore called. */
export function holdsAnswerer(field: NodePath): boolean {
  const held = field.isObjectProperty() ? field.get('value') : field;
  return held.isFunction() && losesResult(held.get('body') as NodePath);
}

/** It returns a view, a function, a response, a request, a hook's state or a new instance, without which its caller or the framework throws. */
function isNeeded(statement: t.Node): boolean {
  const result = t.isReturnStatement(statement) && statement.argument ? unwrapped(statement.argument) : undefined;
  if (isJsx(result)) return result?.loc?.start.line !== statement.loc?.start.line;
  if (t.isFunction(result)) return true;
  if (!isCall(result)) return t.isNewExpression(result) && nameOf(result) !== 'Promise';
  if (methodOf(result) === 'pipe' || /^(http(Client)?|NextResponse)$/.test(nameOf(receiverOf(result)))) return true;
  if (/^use(Query|InfiniteQuery|Mutation|Form|Context|SWR)$/.test(nameOf(result))) return true;
  return nameOf(result) === 'json' && /^((Next)?Response|c|)$/.test(nameOf(receiverOf(result)));
}

/** The first value of a `let`, or `this.store = store` in a constructor, where later code reads into it. */
export function setsUpWhatIsRead(statement: NodePath): boolean {
  const assignment = statement.isExpressionStatement() ? statement.get('expression') : undefined;
  if (!assignment?.isAssignmentExpression({ operator: '=' })) return false;
  const target = assignment.get('left');
  const binding = target.isIdentifier() ? target.scope.getBinding(target.node.name) : undefined;
  const isFirstValue = binding
    ? binding.path.isVariableDeclarator({ init: null }) &&
      binding.constantViolations.every((write) => write === assignment || areInOtherBranches(write, assignment))
    : statement.parentPath?.parentPath?.isClassMethod({ kind: 'constructor' });
  const isStoredPart = !binding && isService(assignment.node.right);
  return !!isFirstValue && (isStoredPart || throwsIn(target, undefined));
}

/** An instance, or what a class of the project's is built from. */
export function isInstance({ node, parent }: NodePath): boolean {
  const isData = (made: t.Node): boolean => /^(Date|Set|Map|URLSearchParams|\w*(Error|Exception))$/.test(nameOf(made));
  return (t.isNewExpression(node) && nameOf(node) !== 'Date') || (t.isNewExpression(parent) && !isData(parent));
}

/** `{ db }` or `{ mailer: this.mailService }` among a call's arguments. */
export function handsOnService(part: NodePath): boolean {
  const field = part.key === 'value' ? part.parentPath : part;
  if (!field?.isObjectProperty() || field.parentPath.listKey !== 'arguments' || isPayload(field.parentPath))
    return false;
  const { value } = field.node;
  // The `client` of a record, or the one that a user has selected, is a customer.
  const isOwn = isMember(value) ? t.isThisExpression(value.object) : /^(db|prisma|knex)$/.test(nameOf(value));
  return isOwn && isService(value) && !/^(client$|selected|current)/.test(nameOf(value));
}
