// Recognises the values that are a part of the program, and no data: a stream, a function, a class, a service or a client.
import * as t from '@babel/types';
import { buildsForm } from '../../syntax/code/forms.js';
import { isCall, isMember, methodOf, nameOf, unwrapped, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';

/** These give a service, a stream, or what is read through a call, a `.value` or a `$`. */
const FROM_FRAMEWORK =
  /^(inject|computed|(linked|to)?[sS]ignal|derived|writable|ref|(shallow|to|use)Ref|use(Callback|Context|Form|RuntimeConfig|VModel|(Local|Session)?Storage)|create(Effect|Selector|Action|Reducer|Context|Store)|pipe|combineLatest|forkJoin|throwError|toObservable|applyDecorators)$/;
const PART_NAME = /\b(service|repo|repository|client|agent|resolver|handler|callback|fn|fetch|transport|adapter)$/;
/** Each argument of these is an action, a stream or a step. */
const TAKES_MACHINERY = /^(pipe|ofType|takeUntil|withLatestFrom|toSignal|(first|last)ValueFrom|createSelector)$/;

/** No plain value can stand in for it: whoever is given one throws. */
export function isMachinery({ node, parent, listKey, key, scope }: NodePath): boolean {
  const value = unwrapped(node);
  const name = nameOf(value);
  if (listKey === 'arguments') {
    const isAction = isCall(value) && ((nameOf(parent) === 'dispatch' && key === 0) || /[a-z]Action$/.test(name));
    const isSelector = nameOf(parent) === 'select' && /^select[A-Z]/.test(name);
    if (isAction || isSelector || TAKES_MACHINERY.test(nameOf(parent))) return true;
  }
  if (buildsForm(value)) return true;
  if (isCall(value)) return FROM_FRAMEWORK.test(name) || (/^create/.test(name) && !methodOf(value) && isPart(name));
  if (!t.isIdentifier(value) && !isMember(value)) return false;
  if (t.isIdentifier(value) && isMadeAsPart(scope.getBinding(name)?.path.node)) return true;
  const isClass = t.isIdentifier(value) && /^[A-Z][a-z]/.test(name);
  if (t.isIdentifier(value) && scope.getBinding(name)?.referencePaths.some((use) => use.key === 'callee')) return true;
  // A lone `client` or `agent` may well be a customer or a clerk.
  return (
    isClass ||
    /\w\$$|^(log(ger)?|fn|knex|prisma)$|[a-z](Knex|Prisma)$/.test(name) ||
    (/[A-Z]/.test(name) && isHeld(value) && isPart(name))
  );
}

/** `const auth = useContext(Auth)`, or `const queries = new QueryClient()`. */
function isMadeAsPart(declaration: t.Node | undefined): boolean {
  if (!t.isVariableDeclarator(declaration) || !t.isIdentifier(declaration.id)) return false;
  const { init } = declaration;
  return t.isNewExpression(init)
    ? /[a-z](Client|Service)$/.test(nameOf(init))
    : isCall(init) && /^(useContext|inject)$/.test(nameOf(init));
}

/** By its name alone, so ask only where data is unlikely: a lone `client` may be a customer. */
export function isService(node: t.Node): boolean {
  const isNamed = t.isIdentifier(node) || isMember(node);
  return isNamed && /^(db|prisma|knex|client|pool)$|(Service|Repo|Repository|Client)$/.test(nameOf(node));
}

function isPart(name: string): boolean {
  return PART_NAME.test(wordsOfName(name));
}

/** A variable, or a field of the class itself. */
function isHeld(value: t.Node): boolean {
  return !isMember(value) || t.isThisExpression(value.object);
}
