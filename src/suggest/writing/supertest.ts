// Adds an `.expect(…)` to a chain of supertest.
import * as t from '@babel/types';
import type { Difference } from '../../model/difference.js';
import type { AddedLines } from '../../model/suggestion.js';
import { callbackOf } from '../../syntax/code/assertions.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { isCall, isMember, methodOf, nodesIn, receiverOf } from '../../syntax/code/syntax.js';
import type { Call, Member } from '../../syntax/operator.js';
import { indentAt, linesAt, nextLine, ownLine, statementAfter } from './added-lines.js';
import { type Check, checksOn } from './checks.js';
import { supertestResponse } from './held.js';
import type { Spot } from './journey-file.js';
import { assertionOf } from './libraries.js';
import { escaped, quoted } from './literals.js';

const verb = /^(?:get|post|put|patch|delete|del|head|options|query|trace)$/;

/** The best first. Empty if the line makes no such request, or all of it is on one line. */
export function chainAssertions(spot: Spot, line: number, difference: Difference, runner: string): AddedLines[] {
  const add = wayToAdd(spot, line);
  const held = supertestResponse((member) => `res.${member}`, spot.file.quote);
  const links = checksOn(held, difference).flatMap((check) => linksFor(check, difference, spot, runner));
  return links.flatMap((link) => add?.(link) ?? []);
}

/** The calls of a chain, first to last. */
function callsOf(node: t.Node | undefined): Call[] {
  return isCall(node) ? [...callsOf(receiverOf(node)), node] : [];
}

/** After this call the request is on its way. */
function sends(call: Call): boolean {
  return /^(?:end|then|catch)$/.test(methodOf(call)) || (methodOf(call) === 'expect' && takesCallback(call));
}

function takesCallback(call: Call): boolean {
  const last = call.arguments.at(-1);
  return Boolean(callbackOf(call)) || (call.arguments.length > 1 && isCall(last));
}

function wayToAdd(spot: Spot, line: number): ((link: string) => AddedLines | undefined) | undefined {
  const { file, statement } = spot;
  const isRequest = (call: Call): boolean =>
    methodOf(call) === 'expect' || (verb.test(methodOf(call)) && /supertest/.test(file.source));
  const chain = nodesIn(statement.node)
    .map(callsOf)
    .find((calls) => {
      const [first, last] = file.linesOf(calls.at(-1) ?? statement.node);
      return first <= line && line <= last && calls.some(isRequest);
    });
  if (!chain) return undefined;

  const made = Math.max(0, chain.findIndex(isRequest) - Number(methodOf(chain.find(isRequest)) === 'expect'));
  const sent = chain.findIndex(sends);
  const dots = chain.flatMap(({ callee }) => (isMember(callee) ? rangeOf((callee as Member).property)[0] - 1 : -1));
  const startsLine = (dot: number): boolean => file.source[dot] === '.' && ownLine(file, dot) !== undefined;
  const before = dots.slice(made + 1, sent < 0 ? undefined : sent + 1).findLast(startsLine);
  if (before !== undefined)
    return (link) => linesAt(file, ownLine(file, before) as number, [indentAt(file, before) + link]);
  if (sent >= 0) return undefined;

  const last = chain.at(-1) as Call;
  const variable = t.isVariableDeclaration(statement.node) && statement.node.declarations.at(-1);
  if (variable && variable.init === last) return (link) => statementAfter(spot, file.textOf(variable.id) + link);
  const offset = nextLine(file, rangeOf(last)[1]);
  const dot = dots.findLast(startsLine);
  const indent = dot === undefined ? `${indentAt(file, rangeOf(last)[0])}  ` : indentAt(file, dot);
  return offset === undefined ? undefined : (link) => linesAt(file, offset, [indent + link]);
}

/** supertest has checks of its own for a status, a header and a body's text. */
function linksFor(check: Check, { path: [part, name = 'location'] }: Difference, spot: Spot, runner: string): string[] {
  const { quote } = spot.file;
  const pattern = check.is === 'containing' ? `/${escaped(check.text)}/` : check.is === 'matching' && check.pattern;
  const value = check.is === 'equal' ? check.value : undefined;
  const expected = pattern || (typeof value === 'string' && quoted(value, quote));
  if (check.actual === 'res.status') return [`.expect(${value})`];
  if (expected && check.actual === 'res.text') return [`.expect(${expected})`];
  if (expected && (part === 'header' || part === 'redirect')) {
    const title = name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
    return [`.expect(${quoted(title, quote)}, ${expected})`];
  }
  const assertion = assertionOf(check, spot, runner);
  if (!assertion.startsWith('if ')) return [`.expect((res) => ${assertion})`];
  // The file has no assertion library, and a pattern reads better than the code that stands in for one.
  const key = check.keys?.at(-1) ?? '';
  const isField = /\D/.test(key) && value !== undefined;
  const field = `/${escaped(`${JSON.stringify(key)}:${JSON.stringify(value)}`)}${typeof value === 'number' ? '[,}]' : ''}/`;
  return [...(isField ? [`.expect(${field})`] : []), `.expect((res) => { ${assertion} })`];
}
