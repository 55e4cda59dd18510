// Finds the variables in which a journey holds a response or a command's result, and how each part of that is read.
import * as t from '@babel/types';
import { nextLink } from '../../syntax/code/journeys.js';
import { methodOf, nameOf, unwrapped } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import type { Spot } from './journey-file.js';
import { accessOf, operand, quoted } from './literals.js';

/** The code that reads each part, where the journey can. */
export interface Held {
  readonly status?: string;
  readonly statusText?: string;
  readonly address?: string;
  readonly header?: (name: string) => string | undefined;
  /** What `header` gives for one that is missing. */
  readonly noHeader?: null;
  /** The body, or standard output. */
  readonly text?: string;
  readonly json?: string;
  readonly errors?: string;
  readonly exit?: string;
}

/** Gives the code for a member of the result, such as `status()`, unless the journey has let go of that. */
type Read = (member: string) => string | undefined;

const awaited = (code: string | undefined): string | undefined => code && `await ${code}`;
const byName =
  (headers: string | undefined, quote: string): Held['header'] =>
  (name) =>
    headers && headers + accessOf([name], quote);

export const playwrightResponse = (read: Read, quote: string): Held => ({
  status: read('status()'),
  statusText: read('statusText()'),
  address: read('url()'),
  header: byName(read('headers()'), quote),
  text: awaited(read('text()')),
  json: awaited(read('json()')),
});

export const supertestResponse = (read: Read, quote: string): Held => ({
  status: read('status'),
  statusText: read('res.statusMessage'),
  header: (name) => {
    const value = byName(read('headers'), quote)?.(name);
    return name === 'set-cookie' ? value && `${value}?.join()` : value;
  },
  text: read('text'),
  json: read('body'),
});

/** A body can be read only once, so it is read from a copy if the journey may want it too. */
const fetchResponse = (read: Read, quote: string, copy: string): Held => ({
  status: read('status'),
  statusText: read('statusText'),
  address: read('url'),
  header: (name) => read(`headers.get(${quoted(name, quote)})`),
  noHeader: null,
  text: awaited(read(`${copy}text()`)),
  json: awaited(read(`${copy}json()`)),
});

/** That of axios, which parses the body if it can. */
const dataResponse = (read: Read, quote: string): Held => ({
  status: read('status'),
  statusText: read('statusText'),
  header: byName(read('headers'), quote),
  text: read('data'),
  json: read('data'),
});

/** That of Fastify's `inject`, and of got. */
const statusCodeResponse = (read: Read, quote: string): Held => ({
  status: read('statusCode'),
  statusText: read('statusMessage'),
  header: byName(read('headers'), quote),
  text: read('body'),
});

interface Variable {
  readonly name?: string;
  /** The code that gave it its value. */
  readonly made: t.Node;
  readonly read: Read;
  /** The members that the journey reads, with `()` after each that it calls. A use of the whole is empty. */
  readonly uses: readonly string[];
  readonly references: readonly NodePath[];
}

function variableAt({ statement: { node, scope } }: Spot): Variable | undefined {
  const declarator = t.isVariableDeclaration(node) ? node.declarations.at(-1) : undefined;
  const assignment = t.isExpressionStatement(node) && t.isAssignmentExpression(node.expression) && node.expression;
  const [target, value] = assignment ? [assignment.left, assignment.right] : [declarator?.id, declarator?.init];
  if (value && t.isIdentifier(target)) {
    const references = scope.getBinding(target.name)?.referencePaths ?? [];
    const uses = references.map((use) => (nextLink(use) ?? '') + (use.parentPath?.key === 'callee' ? '()' : ''));
    return { name: target.name, made: value, read: (member) => `${target.name}.${member}`, uses, references };
  }
  if (!value || !t.isObjectPattern(target)) return undefined;
  const names = new Map(
    target.properties.flatMap((one) => (t.isObjectProperty(one) ? [[nameOf(one), nameOf(one.value)] as const] : [])),
  );
  const read: Read = (member) => {
    const [, first = '', rest = ''] = member.match(/^(\w+)(.*)/s) ?? [];
    return names.get(first) && !rest.startsWith('(') ? names.get(first) + rest : undefined;
  };
  return { made: value, read, uses: [...names.keys()], references: [] };
}

export interface Holder {
  /** The statement after which it holds the value. */
  readonly spot: Spot;
  readonly held: Held;
}

/** The ways in which the statement's variable may hold its response, the likeliest first. */
export function responseHolders(spot: Spot, runner: string): Holder[] {
  const variable = variableAt(spot);
  if (!variable || !t.isAwaitExpression(variable.made)) return [];
  return [...bodyHolders(spot, variable), ...shapesOf(variable, spot, runner).map((held) => ({ spot, held }))];
}

/** The variables that the journey goes on to read the body into. */
function bodyHolders(spot: Spot, { references }: Variable): Holder[] {
  return references.flatMap((use) => {
    const statement = use.getStatementParent();
    const body = statement?.parent === spot.statement.parent ? variableAt({ ...spot, statement }) : undefined;
    const call = use.parentPath?.parent;
    if (!statement || !body?.name || unwrapped(body.made) !== call || !/^(?:json|text)$/.test(methodOf(call)))
      return [];
    return { spot: { ...spot, statement }, held: { [methodOf(call)]: body.name } };
  });
}

function shapesOf({ name, made, read, uses }: Variable, { file }: Spot, runner: string): Held[] {
  const { quote } = file;
  const [called, code] = [nameOf(unwrapped(made)), file.textOf(made)];
  const isUsed = (members: RegExp): boolean => uses.some((use) => members.test(use));
  const body: Held = { text: name, json: name };
  const fetched = fetchResponse(read, quote, isUsed(/^(?:|body|\w+\(\))$/) ? 'clone().' : '');
  const isSupertest = /supertest/.test(file.source) || called === 'expect';

  if (/^(?:json|text)$/.test(called)) return [{ [called]: name }];
  if (isUsed(/^(?:status|ok|headers)\(\)$/)) return [playwrightResponse(read, quote)];
  if (/fetch$/i.test(called) && !/\brequest\.fetch/.test(code) && !isUsed(/^data$/)) return [fetched, body];
  if (runner === 'playwright' && /\brequest\.|\.(?:goto|waitForResponse)\(/.test(code))
    return [playwrightResponse(read, quote)];
  if (called === 'inject') return [statusCodeResponse(read, quote)];
  if (isSupertest) return [supertestResponse(read, quote)];
  if (/\baxios\b/.test(code) || isUsed(/^data$/)) return [dataResponse(read, quote), body];
  if (isUsed(/^(?:json|text)\(\)$/)) return [runner === 'playwright' ? playwrightResponse(read, quote) : fetched];
  if (isUsed(/^(?:body|text)$/))
    return [supertestResponse(read, quote), statusCodeResponse(read, quote)].filter(
      (_, index) => index === 0 || isUsed(/^statusCode$/),
    );
  if (isUsed(/^statusCode$/)) return [statusCodeResponse(read, quote)];
  // A helper of the suite has made it, and may have read the body already.
  return isUsed(/^(?:status|ok|headers)$/) ? [fetched, body] : [body, fetched];
}

/** For execa, `spawnSync`, `execSync` and the helpers that suites wrap them in. */
export function outputHolders(spot: Spot): Holder[] {
  const variable = variableAt(spot);
  if (!variable) return [];
  const { name, made, read, uses } = variable;
  const called = nameOf(unwrapped(made));
  // Without an encoding, Node's own functions give bytes.
  const isBytes = /^(?:spawn|exec|execFile)Sync$/.test(called) && !/encoding/.test(spot.file.textOf(made));
  const asText = (code: string | undefined): string | undefined =>
    code && (isBytes ? `${operand(code)}.toString()` : code);
  const status = uses.find((use) => /^(?:exitCode|status|code)$/.test(use));
  const result: Held = {
    text: asText(read('stdout')),
    errors: asText(read('stderr')),
    exit: read(status ?? (called === 'spawnSync' ? 'status' : 'exitCode')),
  };
  const text: Held = { text: asText(name) };
  const isResult = status || uses.some((use) => /^std(?:out|err)$/.test(use)) || /^(?:execa|spawn)/.test(called);
  const shapes = /^exec(?:File)?Sync$/.test(called) ? [text] : isResult ? [result] : [text, result];
  return shapes.map((held) => ({ spot, held }));
}
