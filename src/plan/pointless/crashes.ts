// Recognises a break that throws as soon as it runs. Any journey that reaches it fails, whatever it checks.
import * as t from '@babel/types';
import type { Candidate } from '../../candidates/candidates.js';
import { isCall, isJsx, methodOf, nameOf, receiverOf, unwrapped } from '../../syntax/code/syntax.js';
import { kindOf, namesFunction, suggestedKindOf } from '../../syntax/code/values.js';
import type { NodePath } from '../../syntax/traverse.js';
import { isMachinery } from './machinery.js';
import { guardsRead, onlyPreventsRead, operandsOf } from './null-checks.js';
import {
  isFieldReadInto,
  isObjectArgument,
  isReadInto,
  isTooEmptyFor,
  NEEDS_TEXT,
  takesStrictly,
} from './strict-uses.js';

/** A link that gives another kind of thing than it is called on, without which the rest of the chain cannot work. */
const STRUCTURAL =
  /^(execute\w*|exec|run|all|get|first|get[A-Z]\w*|toArray|promise|digest|as|from|selectFrom|insertInto|updateTable|into|values|select(All)?|table|collection|createQueryBuilder|json|text|blob|split|reduce|entries|keys|prepare|insert|update|find\w*|querySelector\w*|parse|safeParse|build|query|mutation|input|handler|action|join|value|toDate|after(Closed|Dismissed))$/;
const NAMESPACE = /^(Buffer|Object|Array|Promise|JSON|Reflect|path|_|z|lodash)$/;

/** The empty values that operators put in, by their text. */
const STAND_INS = new Map<string, unknown>(Object.entries({ "''": '', '""': '', '0': 0, '[]': [], '{}': {} }));

export function crashesAtOnce(candidate: Candidate): boolean {
  const { nodePath, mutant } = candidate;
  const { operator, replacement, description } = mutant;
  if (isEffectOptions(nodePath)) return true;
  switch (operator) {
    case 'drop-call':
      return description.startsWith('drops .') && breaksChain(nodePath);
    case 'drop-argument':
      return isMachinery(nodePath) || (nodePath.key === 0 ? isRequiredArgument(nodePath) : isObjectArgument(nodePath));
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
    case 'remove-guard':
      return onlyPreventsRead(nodePath);
    case 'remove-statement':
      return setsUpWhatIsRead(nodePath) || isExport(nodePath.node);
    case 'query-condition':
    case 'drop-field':
      return isRequiredByQuery(nodePath) || handsOutFunction(nodePath);
    case 'drop-attribute':
      return /^(href|to)$/.test(nameOf(nodePath.node)) && nameOf(nodePath.parent) === 'Link';
    case 'empty-block':
      return replacement === '{}' && losesNeededResult(nodePath);
    case 'return-value':
    case 'empty-value':
    case 'empty-string':
      return nodePath.isExpression() ? isNeededValue(candidate) : isNeededReturn(nodePath);
    default:
      return false;
  }
}

/** Without its `{ dispatch: false }`, an NgRx effect dispatches what is no action. */
function isEffectOptions(part: NodePath): boolean {
  const argument = part.find(({ listKey }) => listKey === 'arguments');
  return argument?.key === 1 && nameOf(argument.parent) === 'createEffect' && argument.isObjectExpression();
}

function isNeededValue({ nodePath, mutant: { replacement, description } }: Candidate): boolean {
  if (isMachinery(nodePath) || handsOutFunction(nodePath) || isAccumulator(nodePath)) return true;
  if (description === 'loses the values')
    return (
      nameOf(nodePath.node) === 'useState' ||
      namesOf(nodePath.parentPath as NodePath).some((name) => isReadInto(nodePath, name))
    );
  const value = replacement.replace(/^[\w$]+: /, '');
  if (value === 'undefined') return isRequiredArgument(nodePath) || needsObject(nodePath) || isNeeded(nodePath.parent);
  if (isTooEmptyFor(nodePath, STAND_INS.get(value) ?? true)) return true;
  if (STAND_INS.get(value) === '' && (takesStrictly(nodePath, false) || isGivenToStrict(nodePath))) return true;
  return !suggestedKindOf(nodePath) && isRequiredArgument(nodePath);
}

function isNeededReturn(exit: NodePath): boolean {
  const isLast = exit.parentPath?.parentPath?.isFunction() === true;
  const value = exit.get('argument') as NodePath;
  return isAccumulator(value) || (isLast && (isNeeded(exit.node) || handsOutFunction(value) || isMachinery(value)));
}

/** The `return groups` that hands a reducer's object on to its next step. */
function isAccumulator(value: NodePath): boolean {
  const reducer = t.isReturnStatement(value.parent) ? value.getFunctionParent() : undefined;
  if (!reducer || !isCall(reducer.parent) || methodOf(reducer.parent) !== 'reduce') return false;
  return value.isIdentifier({ name: nameOf(reducer.node.params[0]) }) && !t.isLiteral(reducer.parent.arguments[1]);
}

function isRequiredArgument(value: NodePath): boolean {
  const isOnlyOptions = value.isObjectExpression() && value.key === 0 && value.listKey === 'arguments';
  return isOnlyOptions || takesStrictly(value, true) || isWiring(value) || isObjectArgument(value);
}

/** The `save` of a hook's `return { save }`, which its user calls, or the whole of that object. */
function handsOutFunction(part: NodePath): boolean {
  if (part.isObjectExpression()) return part.get('properties').some(handsOutFunction);
  const field = part.key === 'value' ? part.parentPath : part;
  if (!field?.isObjectProperty({ shorthand: true })) return false;
  return t.isReturnStatement(field.parentPath.parent) && namesFunction(field.node.value, part.scope);
}

/** A module's export, a decorator's argument, an enum for a template, or a database or service that is handed on. */
function isWiring({ node, parentPath, listKey, key }: NodePath): boolean {
  // The `() => User` by which a decorator names a type.
  if (key === 'body') return t.isDecorator(parentPath?.parentPath?.parent);
  if (parentPath?.isClassProperty()) return t.isIdentifier(node, { name: nameOf(parentPath.node) });
  if (listKey !== 'arguments') return !!parentPath && isExport(parentPath.parent);
  return (
    t.isDecorator(parentPath?.parent) ||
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

/** The function's other lines have breaks of their own. */
function losesNeededResult({ node }: NodePath): boolean {
  const last = t.isBlockStatement(node) && node.loc?.start.line !== node.loc?.end.line ? node.body.at(-1) : undefined;
  const result = t.isReturnStatement(last) ? last.argument : undefined;
  return !!last && !!result && (isNeeded(last) || t.isObjectExpression(result) || kindOf(result) === 'array');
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

/** `const ALGORITHM = 'sha256'`, where that is given to such a call. */
function isGivenToStrict({ parent, scope }: NodePath): boolean {
  const binding = t.isVariableDeclarator(parent) ? scope.getBinding(nameOf(parent.id)) : undefined;
  return !!binding?.referencePaths.some((use) => takesStrictly(use, false));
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

/** `this.store = store` in a constructor, where the class calls `this.store.save()`. */
function setsUpWhatIsRead(statement: NodePath): boolean {
  const { node } = statement;
  const target =
    t.isExpressionStatement(node) && t.isAssignmentExpression(node.expression) ? node.expression.left : undefined;
  const inConstructor = statement.parentPath?.parentPath?.isClassMethod({ kind: 'constructor' });
  return (
    !!inConstructor &&
    t.isMemberExpression(target) &&
    t.isThisExpression(target.object) &&
    isFieldReadInto(statement, nameOf(target))
  );
}

function needsObject(value: NodePath): boolean {
  const { parent, key } = value;
  if (value.isNewExpression() && nameOf(value.node) !== 'Date') return true;
  if (t.isForOfStatement(parent)) return key === 'right';
  if (t.isClassProperty(parent)) return isFieldReadInto(value, nameOf(parent));
  return t.isVariableDeclarator(parent) && isReadInto(value, nameOf(parent.id));
}

function namesOf(declarator: NodePath): string[] {
  return Object.keys(declarator.getBindingIdentifiers());
}
