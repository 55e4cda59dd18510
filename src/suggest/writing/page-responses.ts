// Checks a response that the page gets and does not show: the journey waits for it across the step that causes it.
import type { Difference } from '../../model/difference.js';
import type { AddedLines } from '../../model/suggestion.js';
import { rangeOf } from '../../syntax/code/lines.js';
import { statementAfter, statementBefore } from './added-lines.js';
import { checksOn } from './checks.js';
import { playwrightResponse } from './held.js';
import { beside, isAssertion, mayAwait, type Spot } from './journey-file.js';
import { assertionOf } from './libraries.js';
import { quoted } from './literals.js';
import { pagesAt } from './pages.js';

/** For each journey, the name of the variable for each wait. Two assertions on one response share the wait. */
const waitNames = new WeakMap<object, Map<string, string>>();

export function pageResponseAssertions(spot: Spot, difference: Difference, runner: string): AddedLines[][] {
  // A click may return before its request is made, which is then recorded with the assertion that follows.
  let action: Spot | undefined = spot;
  while (action && isAssertion(action)) action = beside(action, -1);
  const [page] = action && mayAwait(action) ? pagesAt(action, '1') : [];
  const [method = '', address = ''] = difference.subject.split(' ');
  const { quote } = spot.file;
  const filter = addressFilter(address, quote);
  if (!action || !page || !filter) return [];

  const isWanted = `(response) => response.request().method() === ${quoted(method, quote)} && response.url().${filter}`;
  const name = variableFor(action, address, `${page} ${isWanted}`);
  const wait = statementBefore(action, `const ${name} = ${page}.waitForResponse(\n\t${isWanted},\n)`);
  const held = playwrightResponse((member) => `(await ${name}).${member}`, quote);
  return checksOn(held, difference).flatMap((check) => {
    const assertion = statementAfter(spot, assertionOf(check, spot, runner));
    return wait && assertion ? [[wait, assertion]] : [];
  });
}

/** The recording does not mask a request's address, so any segment that could be an id is left out. */
function addressFilter(address: string, quote: string): string | undefined {
  const [path = '', query] = address.split('?');
  const stretches = path.split(/(?<=\/)(?!v\d+\/)[^/]*[\d[][^/]*/);
  const last = stretches.at(-1) ?? '';
  if (query === undefined && last !== '') return `endsWith(${quoted(last, quote)})`;
  const part = last === '' ? stretches.findLast((one) => one.length > 1) : `${last}?`;
  return part && `includes(${quoted(part, quote)})`;
}

/** Such as `cancelResponse`. */
function variableFor({ file, statement, test }: Spot, address: string, wait: string): string {
  const names = waitNames.get(test.node) ?? new Map<string, string>();
  waitNames.set(test.node, names);
  const key = `${rangeOf(statement.node)[0]} ${wait}`;
  const word =
    address
      .replace(/\?.*/s, '')
      .match(/(?<=[/-])[a-z]+(?=\/|$)/g)
      ?.at(-1) ?? 'page';
  for (let nth = 1; !names.has(key); nth++) {
    const name = `${word}Response${nth > 1 ? nth : ''}`;
    if (!file.source.includes(name) && ![...names.values()].includes(name)) names.set(key, name);
  }
  return names.get(key) as string;
}
