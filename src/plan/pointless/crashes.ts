// Recognises a break that throws as soon as it runs. Any journey that reaches it fails, whatever it checks.
import * as t from '@babel/types';
import { returnedBy } from '../../arid/declarations.js';
import { templateReadsOf } from '../../arid/template-names.js';
import type { Candidate } from '../../candidates/candidates.js';
import { isCall, isJsx, methodOf, nameOf, nodesIn, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import { kindOf, namesFunction, suggestedKindOf } from '../../syntax/code/values.js';
import { bindingOf } from '../../syntax/markup/template.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isMachinery } from './machinery.js';
import { checkOf, guardsRead, onlyPreventsRead, operandsOf } from './null-checks.js';
import { valueLeftBy } from './replacements.js';
import { isObjectArgument, NEEDS_TEXT, takesStrictly } from './strict-uses.js';
import { callersThrowOn, componentThrowsOn, patternFor, throwsIn, throwsOn } from './value-flow.js';

/** A link that gives another kind of thing than it is called on, without which the rest of the chain cannot work. */
const STRUCTURAL =
  /^(execute\w*|exec|run|all|get|post|put|patch|first|get[A-Z]\w*|toArray|promise|digest|as|from|selectFrom|insertInto|updateTable|into|values|select(All)?|table|collection|createQueryBuilder|json|text|blob|split|reduce|entries|keys|prepare|insert|update|find\w*|querySelector\w*|parse|safeParse|build|query|mutation|input|handler|action|join|value|next|to(Date|Number|Query)|after(Closed|Dismissed))$/;
const NAMESPACE = /^(Buffer|Object|Array|Promise|JSON|Reflect|path|_|z|lodash)$/;

export function crashesAtOnce(candidate: Candidate): boolean {
  const { nodePath, found, mutant } = candidate;
  const { operator, replacement } = mutant;
  if (isEffectOptions(nodePath)) return true;
  switch (operator) {
    case 'drop-call':
      return found.action.kind === 'unchain' && breaksChain(nodePath);
    case 'drop-argument':
      if (noValueWillDo(nodePath) || throwsOn(nodePath, undefined) || isObjectArgument(nodePath)) return true;
      return nodePath.key === 0 && (isRequiredArgument(nodePath) || isInstance(nodePath));
    // Every later item would move to the wrong name.
    case 'drop-item':
      return patternFor(nodePath) !== undefined;
    case 'empty-binding':
      return /\b(null|undefined)\b/.test(replacement) && isObjectProp(nodePath);
    case 'redirect-target':
      return nodePath.isArrayExpression();
    case 'swap-arguments':
      return hasFixedOrder(nodePath);
    case 'drop-operand':
    case 'always-render':
      return guardsRead(nodePath);
    case 'logical':
      return operandsOf(nodePath.get('left') as NodePath)
        .slice(-1)
        .some(guardsRead);
    case 'other-branch':
      return readsWhatIsMissing(nodePath);
    case 'remove-guard':
      return onlyPreventsRead(nodePath);
    case 'remove-statement':
      return setsUpWhatIsRead(nodePath) || isExport(nodePath.node);
    case 'query-condition':
    case 'drop-field':
      return isRequiredByQuery(nodePath) || handsOutFunction(nodePath) || holdsAnswerer(nodePath);
    case 'drop-attribute':
      if (!nodePath.isJSXAttribute()) return nodePath.isExpression() && throwsOn(nodePath, valueLeftBy(found));
      return (
        (/^(href|to)$/.test(nameOf(nodePath.node)) && nameOf(nodePath.parent) === 'Link') ||
        componentThrowsOn(nodePath, undefined)
      );
    case 'empty-block':
      return replacement === '{}' && losesResult(nodePath);
    case 'return-value':
    case 'empty-value':
    case 'empty-string':
      return nodePath.isExpression() ? isNeededValue(candidate) : isNeededReturn(nodePath);
    default:
      return false;
  }
}

/** In `tags ? tags.split(',') : []`, the first branch cannot take the place of the second. */
function readsWhatIsMissing({ parentPath: choice, key }: NodePath): boolean {
  if (!choice?.isConditionalExpression()) return false;
  const test = choice.get('test');
  return guardsRead(test) && key === (checkOf(test.node).passesAs ? 'alternate' : 'consequent');
}

/** Without its `{ dispatch: false }`, an NgRx effect dispatches what is no action. */
function isEffectOptions(part: NodePath): boolean {
  const argument = part.find(({ listKey }) => listKey === 'arguments');
  return argument?.key === 1 && nameOf(argument.parent) === 'createEffect' && argument.isObjectExpression();
}

function isNeededValue({ nodePath, found }: Candidate): boolean {
  const value = valueLeftBy(found);
  if (noValueWillDo(nodePath) || throwsOn(nodePath, value)) return true;
  if (t.isVariableDeclarator(nodePath.parent) && t.isPattern(nodePath.parent.id))
    return nameOf(nodePath.node) === 'useState';
  if (value === undefined) return isRequiredArgument(nodePath) || isInstance(nodePath) || isNeeded(nodePath.parent);
  return !suggestedKindOf(nodePath) && isRequiredArgument(nodePath);
}

/** It is a part of the program, such as a service or a function, and no data. */
function noValueWillDo(value: NodePath): boolean {
  const isCallback = value.listKey === 'arguments' && namesFunction(value.node, value.scope);
  return isCallback || isMachinery(value) || isWiring(value) || handsOutFunction(value);
}

function isNeededReturn(exit: NodePath): boolean {
  const isLast = exit.parentPath?.parentPath?.isFunction() === true;
  const value = exit.get('argument') as NodePath;
  return isLast && (isNeeded(exit.node) || noValueWillDo(value) || callersThrowOn(exit, undefined));
}

/** `:order="order"`, in a template that reads `order.total`: so will the component. */
function isObjectProp(value: NodePath): boolean {
  const element = value.findParent((outer) => outer.isJSXOpeningElement());
  if (!value.isIdentifier() || !bindingOf(value.node) || !/^[A-Z]|-/.test(nameOf(element?.node))) return false;
  const reads = templateReadsOf(value.node.name, value);
  return reads.some((read) => t.isMemberExpression(read.parent)) && !reads.some(({ key }) => key === 'test');
}

function isRequiredArgument(value: NodePath): boolean {
  const isOnlyOptions = value.isObjectExpression() && value.key === 0 && value.listKey === 'arguments';
  return isOnlyOptions || takesStrictly(value, true) || isObjectArgument(value);
}

/** The `save` of a hook's `return { save }`, which its user calls, or the whole of that object. */
function handsOutFunction(part: NodePath): boolean {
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
  return (
    (t.isDecorator(parentPath?.parent) && !suggestedKindOf(value)) ||
    (/^(db|prisma|knex|client|pool)$|(Service|Repo|Repository|Client)$/.test(nameOf(node)) && !isCall(node))
  );
}

function isExport(statement: t.Node): boolean {
  const assignment = t.isExpressionStatement(statement) ? statement.expression : undefined;
  return t.isAssignmentExpression(assignment) && t.matchesPattern(assignment.left, 'module.exports');
}

/** Prisma refuses a `findUnique` with no key, and a write with no `data`. */
function isRequiredByQuery(field: NodePath): boolean {
  if (!field.isObjectProperty()) return false;
  const call = field.findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty())?.node;
  const [name, owner] = [nameOf(field.node), field.parentPath.parentPath?.node];
  if (/^(queryKey|queryFn|mutationFn)$/.test(name)) return true;
  if (owner === call && /^(data|by)$/.test(name)) return /^(create|update|upsert|groupBy)(Many)?$/.test(methodOf(call));
  const isOnlyKey =
    nameOf(owner) === 'where' && t.isObjectExpression(field.parent) && field.parent.properties.length === 1;
  const isCompoundKey = [name, nameOf(owner)].some((key) => /^[a-z]+[A-Z]\w*_[a-z]|^[a-z]+_[a-z]+[A-Z]/.test(key));
  return /^findUnique/.test(methodOf(call)) && (isOnlyKey || isCompoundKey || (owner === call && name === 'where'));
}

/** Callers count on a constructor's fields, and on a result that is no plain value. The other lines have breaks of their own. */
function losesResult(body: NodePath): boolean {
  const { node, parentPath: owner } = body;
  if (!t.isBlockStatement(node) || !owner?.isFunction()) return false;
  if (callersThrowOn(body, undefined)) return true;
  if (node.loc?.start.line === node.loc?.end.line) return false;
  return owner.isClassMethod({ kind: 'constructor' }) || returnedBy(owner).some(isReadByCaller);
}

/** An object, a list, or whatever a service gives. */
function isReadByCaller({ node, parent }: NodePath): boolean {
  const result = unwrapped(node);
  if (isNeeded(parent) || t.isObjectExpression(result) || t.isNewExpression(result)) return true;
  const isFromService = isCall(result) && nodesIn(result.callee).some((part) => t.isThisExpression(part));
  return kindOf(result) === 'array' || (isFromService && !kindOf(result));
}

/** A field that holds a function whose result is wanted, and which is therefore called. */
function holdsAnswerer(field: NodePath): boolean {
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

function breaksChain(call: NodePath): boolean {
  const setsColumns =
    methodOf(call.node) === 'set' && isCall(call.node) && /^update/.test(nameOf(receiverOf(call.node)));
  if (!isCall(call.node)) return false;
  const receiver = receiverOf(call.node);
  // What a hook gives is a store or a service, and nothing like what its methods give.
  const isOnHook = isCall(receiver) && /^use[A-Z]/.test(nameOf(receiver)) && kindOf(call.node) === undefined;
  const changesItems = methodOf(call.node) === 'pipe' && call.node.arguments.some((step) => /map$/i.test(nameOf(step)));
  return (
    setsColumns || isOnHook || changesItems || STRUCTURAL.test(methodOf(call.node)) || NAMESPACE.test(nameOf(receiver))
  );
}

/** A command's flags and its help text, a route and its handler, a column and its operator. */
function hasFixedOrder(first: NodePath): boolean {
  const name = nameOf(first.parent);
  return (
    /^(option|requiredOption|argument|command|on|once|addEventListener|replace|setHeader|from|create\w+iv|createHmac)$/.test(
      name,
    ) ||
    (NEEDS_TEXT.test(name) && name !== 'join')
  );
}

/** The only value of a `let`, or `this.store = store` in a constructor, where later code reads into it. */
function setsUpWhatIsRead(statement: NodePath): boolean {
  const assignment = statement.isExpressionStatement() ? statement.get('expression') : undefined;
  if (!assignment?.isAssignmentExpression({ operator: '=' })) return false;
  const target = assignment.get('left');
  const binding = target.isIdentifier() ? target.scope.getBinding(target.node.name) : undefined;
  const isOnlyValue = binding
    ? binding.path.isVariableDeclarator({ init: null }) && binding.constantViolations.length === 1
    : statement.parentPath?.parentPath?.isClassMethod({ kind: 'constructor' });
  return !!isOnlyValue && throwsIn(target, undefined);
}

/** An instance, or what a class of the project's is built from. */
function isInstance({ node, parent }: NodePath): boolean {
  const isData = (made: t.Node): boolean => /^(Date|Set|Map|URLSearchParams|\w*(Error|Exception))$/.test(nameOf(made));
  return (t.isNewExpression(node) && nameOf(node) !== 'Date') || (t.isNewExpression(parent) && !isData(parent));
}
