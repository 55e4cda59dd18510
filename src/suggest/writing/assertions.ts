// The ways to assert one difference in its journey, the best first. None has been run yet.
import type { Difference } from '../../model/difference.js';
import type { Journey } from '../../model/journey.js';
import type { AddedLines } from '../../model/suggestion.js';
import type { Reason } from '../reasons.js';
import { statementAfter } from './added-lines.js';
import { checksOn } from './checks.js';
import { supertestResponse } from './held.js';
import { outputHolders, responseHolders } from './holders.js';
import { beside, isAssertion, type JourneyFile, mayAwait, type Spot } from './journey-file.js';
import { assertionOf } from './libraries.js';
import { quoted } from './literals.js';
import { absent, hidden, type PageCheck, pageChecks, visible } from './page-checks.js';
import { pageResponseAssertions } from './page-responses.js';
import { pagesAt } from './pages.js';
import { chainAssertions } from './supertest.js';

export interface Assertion {
  readonly file: JourneyFile;
  /** The first and last line of the call that declares its journey. */
  readonly test: readonly [first: number, last: number];
  /** The assertion itself comes last. */
  readonly added: readonly AddedLines[];
}

/** Gives the reason if there is none. */
export function assertionsFor(
  difference: Difference,
  file: JourneyFile,
  journey: Pick<Journey, 'line' | 'runner'>,
): Assertion[] | Reason {
  const { where, lines } = difference;
  if (where === 'rows') return 'rows';
  const spots = lines.flatMap((line) => file.spotAt(line, journey) ?? []);
  const [first] = spots;
  if (!first) return 'no-line';
  const isOnPage = where === 'page' || where === 'address';
  const ways = isOnPage ? onPage(spots, difference, journey.runner) : onResult(first, difference, journey.runner);
  if (ways.length > 0) return ways.map((added) => ({ file, test: file.linesOf(first.test.parent), added }));
  const anyResponse = { ...supertestResponse(String, '"'), exit: 'status', errors: 'stderr' };
  const checks = isOnPage ? pageChecks(difference, 'page', '"') : checksOn(anyResponse, difference);
  return checks.length > 0 || difference.without === undefined ? 'not-held' : 'unsteady';
}

/** It goes after the step's own assertions, which wait for the page, or else as late as the difference lasts. */
function onPage(spots: readonly Spot[], difference: Difference, runner: string): AddedLines[][] {
  const shows = new Set(spots.map(({ statement }) => statement.node));
  let early = spots[0] as Spot;
  for (let next = beside(early, 1); next && isAssertion(next) && shows.has(next.statement.node); next = beside(next, 1))
    early = next;
  const late = spots.at(-1) as Spot;
  const byPlace = [early, ...(late.statement.node === early.statement.node ? [] : [late])]
    .filter(mayAwait)
    .map((spot) =>
      interleaved(
        pagesAt(spot, difference.subject).map((page) =>
          pageChecks(difference, page, spot.file.quote).flatMap((check) => {
            const code = pageAssertion(check, spot, runner);
            return (code && statementAfter(spot, code)) || [];
          }),
        ),
      ),
    );
  return interleaved(byPlace).map((added) => [added]);
}

/** Another runner's `expect` knows nothing of pages, but a locator can wait by itself. */
function pageAssertion({ target, matcher }: PageCheck, { file, statement }: Spot, runner: string): string | undefined {
  const hasExpect = runner === 'playwright' || /@playwright\/test/.test(file.source);
  if (hasExpect && statement.scope.getBinding('expect')) return `await expect(${target}).${matcher}`;
  if (matcher === visible) return `await ${target}.waitFor()`;
  const isHidden = matcher === absent || matcher === hidden;
  return isHidden ? `await ${target}.waitFor({ state: ${quoted('hidden', file.quote)} })` : undefined;
}

/** For a response or an output. Only its first line counts: on a later one, it is another request's. */
function onResult(spot: Spot, difference: Difference, runner: string): AddedLines[][] {
  const isOutput = difference.where === 'output';
  const onVariables = (isOutput ? outputHolders(spot) : responseHolders(spot, runner)).flatMap((holder) =>
    checksOn(holder.held, difference).flatMap(
      (check) => statementAfter(holder.spot, assertionOf(check, holder.spot, runner)) ?? [],
    ),
  );
  if (isOutput || onVariables.length > 0) return onVariables.map((added) => [added]);
  const inChain = chainAssertions(spot, difference.lines[0] as number, difference, runner);
  if (inChain.length > 0) return inChain.map((added) => [added]);
  // The page knows nothing of a request that the journey makes itself.
  return /\b(?:request|fetch)\b/.test(spot.file.textOf(spot.statement.node))
    ? []
    : pageResponseAssertions(spot, difference, runner);
}

/** The first of each list, then the second of each, and so on. */
export function interleaved<T>(lists: readonly (readonly T[])[]): T[] {
  const placed = lists.flatMap((list) => list.map((item, index) => ({ item, index })));
  return placed.sort((a, b) => a.index - b.index).map(({ item }) => item);
}
