// Recognises an assertion, in the styles that journeys are written in.
import * as t from '@babel/types';
import type { Call } from '../operator.js';
import type { NodePath } from '../traverse.js';
import { callsAround, isInJourney, type Link, linksOf, nextLink, runsInPage } from './journeys.js';
import { isCall, isMember, methodOf, nameOf, nodesIn, receiverOf } from './syntax.js';

/**
 * `matcher` is `expect(a).toBe(b)`, `chain` is Chai's `expect(a).to.equal(b)` or `a.should.equal(b)`, and `call` is
 * `assert.equal(a, b)`. `request` is one `.expect(200)` of supertest. `guard` is the condition of `if (…) throw …`.
 */
export type Style = 'matcher' | 'chain' | 'call' | 'request' | 'guard';

const EXPECT = /^(?!expectTypeOf$)\w*[eE]xpect$/;
const CHAI_WORD = /^(to|be|is|not|has|have|deep|that|does|eventually|eql|equals?)$/;
const AFTERWARDS = /^(then|catch|finally)$/;
const TAP =
  /^(is|not|true|false|truthy|falsy|ok|notOk|same|match|like|regex|snapshot|throws\w*|rejects|(not|deep|strict)?\w*[eE]quals?)$/;
const REQUEST_METHOD = /^(expect|end|then|catch|finally|set|send|query|field|attach|auth|type|accept|redirects)$/;
const EXPECTS_FAILURE = /^(toThrow\w*|throws?|throwsAsync|rejects|rejected\w*)$/;
const CHECKS = /^(assert|expect|check|verify|ensure|should|must)/;

export function assertionStyle(path: NodePath, source: string): Style | undefined {
  const style = path.key === 'test' && isGuard(path, source) ? 'guard' : libraryStyle(path);
  if (!style || runsInPage(path) || isMeantNeverToRun(path.node)) return undefined;
  const isMeantToFail = path.getAncestry().some((above) => above !== path && expectsFailure(above));
  return isMeantToFail ? undefined : style;
}

function libraryStyle(path: NodePath): Style | undefined {
  const { node, key } = path;
  if ((!isCall(node) && !isMember(node)) || key === 'callee') return undefined;
  const next = nextLink(path);
  if (isCall(node) && isRequestCheck(path, node) && (next === undefined || REQUEST_METHOD.test(next))) return 'request';
  if (next !== undefined && !AFTERWARDS.test(next)) return undefined;

  const links = linksOf(node);
  const last = links.at(-1) as Link;
  if (links.some(({ name }) => AFTERWARDS.test(name))) return undefined;
  const origin = originOf(path, links[0] as Link);
  const subject = subjectIn(links.with(0, { ...(links[0] as Link), name: origin.name }));
  const after = subject < 0 ? undefined : links[subject + 1];
  if (after && /^to[A-Z]/.test(last.name)) return last.called ? 'matcher' : undefined;
  if (after && CHAI_WORD.test(after.name)) return 'chain';
  if (after && subject === 0 && last.called) return 'matcher';
  if (links.slice(0, -1).some(({ name }) => name === 'should')) return 'chain';
  return last.called && isAssertCall(links, origin) ? 'call' : undefined;
}

/** The index of the `expect(…)` that takes the value in question. */
function subjectIn(links: readonly Link[]): number {
  return links.findIndex(
    ({ name, called }, index) =>
      called && EXPECT.test(/^(soft|poll|element|configure)$/.test(name) ? (links[index - 1]?.name ?? '') : name),
  );
}

interface Origin {
  /** The name under which it is exported, or else its own. */
  readonly name: string;
  readonly module?: string;
}

function originOf({ scope }: NodePath, { name }: Link): Origin {
  const { node, parent } = scope.getBinding(name)?.path ?? {};
  if (t.isImportDeclaration(parent)) {
    return { name: t.isImportSpecifier(node) ? nameOf(node.imported) : name, module: parent.source.value };
  }
  const loaded = t.isVariableDeclarator(node) && (isMember(node.init) ? node.init.object : node.init);
  const [specifier] = loaded && isCall(loaded) && nameOf(loaded) === 'require' ? loaded.arguments : [];
  return { name, module: t.isStringLiteral(specifier) ? specifier.value : undefined };
}

function isAssertCall(links: readonly Link[], { name, module }: Origin): boolean {
  if (name === 'console' || links.slice(0, -1).some(({ called }) => called)) return false;
  if (/^(node:)?assert(\/strict)?$/.test(module ?? '')) return true;
  if (links.slice(0, 2).some((link) => link.name === 'assert')) return links.at(-1)?.name !== 'expect';
  if (name === 't') return links.length === 2 && TAP.test(links[1]?.name ?? '');
  // A helper from a package cannot be read, so its name has to do.
  return links.length === 1 && /^(assert|expect)[A-Z]/.test(name) && /^(@\w|[a-z])/.test(module ?? '');
}

function isRequestCheck({ scope }: NodePath, call: Call): boolean {
  if (methodOf(call) !== 'expect' || call.arguments.length === 0) return false;
  const receiver = receiverOf(call);
  if (!t.isIdentifier(receiver)) return isCall(receiver);
  const declaration = scope.getBinding(receiver.name)?.path.node;
  return t.isVariableDeclarator(declaration) && nameOf(declaration.init) !== 'require';
}

/** Among helpers, a throw is more often a precondition than a check. */
function isGuard(test: NodePath, source: string): boolean {
  const { parent } = test;
  if (!t.isIfStatement(parent) || parent.alternate) return false;
  const statements = t.isBlockStatement(parent.consequent) ? parent.consequent.body : [parent.consequent];
  if (!statements.some(fails)) return false;
  const owner = test.getFunctionParent();
  const name =
    owner && (nameOf(Reflect.get(owner.node, 'id') ?? Reflect.get(owner.parent, 'id')) || nameOf(owner.node));
  return isInJourney(test) || CHECKS.test(name ?? '') || isPlainScript(source);
}

function isPlainScript(source: string): boolean {
  return !/^\s*(export\b|module\.exports\b|exports\.|(describe|it|test)\b[\w.]*\()/m.test(source);
}

function fails(statement: t.Statement): boolean {
  if (t.isThrowStatement(statement)) return !t.isIdentifier(statement.argument);
  return nodesIn(statement).some((node) => {
    if (t.isAssignmentExpression(node)) return nameOf(node.left) === 'exitCode';
    if (!isCall(node)) return false;
    const [first] = node.arguments;
    if (nameOf(node) === 'exit') return first !== undefined && !t.isNumericLiteral(first, { value: 0 });
    return nameOf(node) === 'fail' || (/^(done|reject)$/.test(nameOf(node)) && t.isNewExpression(first));
  });
}

/** `assert.fail()` and `expect(true).toBe(false)` mark a place that the journey must not come to. */
function isMeantNeverToRun(node: t.Node): boolean {
  if (isCall(node) && /^(fail|unreachable)$/.test(nameOf(node))) return true;
  const values = nodesIn(node).flatMap((inner) => (isCall(inner) ? inner.arguments.slice(0, 1) : []));
  const isFalse = (value: t.Node): boolean => t.isBooleanLiteral(value, { value: false });
  const isLiteral = (value: t.Node): boolean => t.isBooleanLiteral(value);
  if (!values.some(isFalse) || !values.every(isLiteral)) return false;
  return values.length > 1 ? !values.every(isFalse) : /^(assert|ok|true|toBeTruthy)$/.test(nameOf(node));
}

function expectsFailure({ node }: NodePath): boolean {
  return isCall(node) && linksOf(node).some(({ name }) => EXPECTS_FAILURE.test(name));
}

const LISTENS = /^(on|once|route|addListener|addEventListener|exposeFunction|exposeBinding)$/;

export function isInListener(path: NodePath): boolean {
  return callsAround(path).some((call) => LISTENS.test(nameOf(call)));
}

/** The `done` of supertest's `.expect(200, done)`, which also sends the request. */
export function callbackOf({ arguments: args }: Call): t.Node | undefined {
  const last = args.at(-1);
  const isCallback = t.isFunction(last) || /^(done|cb|callback|next|fn)$/.test(nameOf(last));
  return args.length === 3 || (args.length === 2 && isCallback) ? last : undefined;
}
