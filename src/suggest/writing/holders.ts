// Tells what kind of response or command's result a variable holds. A wrong guess fails its control, and is dropped.
import * as t from '@babel/types';
import { methodOf, nameOf, unwrapped } from '../../syntax/code/syntax.js';
import {
  dataResponse,
  fetchResponse,
  type Held,
  playwrightResponse,
  statusCodeResponse,
  supertestResponse,
} from './held.js';
import type { Spot } from './journey-file.js';
import { operand } from './literals.js';
import { type Variable, variableAt } from './variable.js';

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
  if (isUsed(/^statusCode$/)) return [statusCodeResponse(read, quote), supertestResponse(read, quote)];
  if (isUsed(/^(?:body|text)$/)) return [supertestResponse(read, quote)];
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
