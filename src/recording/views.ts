// Cuts recordings of one journey into views. A view is one page at one step, one response, one output or one table.
import { groupBy } from '../base/collections.js';
import type { Difference } from '../model/difference.js';
import { type Fact, fact } from './fact.js';
import { treeFacts } from './page-facts.js';
import { type Item, pair } from './pair.js';
import type { CommandOutput, Exchange, PageState, Recording, RowChange } from './recording.js';
import { bodyFacts, textFacts } from './text-facts.js';

export interface View extends Pick<Difference, 'where' | 'subject'> {
  /** The index of its step. */
  readonly step: number;
  /** Views with the same text have the same facts, which then need not be worked out. */
  readonly text: string;
  facts(): Fact[];
  /** It was caught while it was changing. */
  readonly busy?: boolean;
  readonly page?: PageState;
}

/** By a key that is the same in every recording. */
export type Views = ReadonlyMap<string, View>;

export function viewsOf(recordings: readonly Recording[]): Views[] {
  const [exchanges, outputs] = [pair(recordings.map(exchangeItems)), pair(recordings.map(outputItems))];
  return recordings.map(
    (one, index) =>
      new Map([...pageViews(one), ...(exchanges[index] ?? []), ...(outputs[index] ?? []), ...rowViews(one)]),
  );
}

function* pageViews({ steps }: Recording): Iterable<[string, View]> {
  const times = new Map<number | undefined, number>();
  for (const [step, { place, pages }] of steps.entries()) {
    times.set(place?.line, (times.get(place?.line) ?? 0) + 1);
    for (const page of pages) {
      const key = `${place?.line} ${times.get(place?.line)} ${page.page} ${page.within?.actions}`;
      const common = { subject: page.page, step, busy: page.busy, page };
      const text = page.tree + JSON.stringify([page.title, page.hints]);
      yield [`page ${key}`, { ...common, where: 'page', text, facts: () => pageFacts(page) }];
      const address = withoutOrigin(page.address);
      yield [`address ${key}`, { ...common, where: 'address', text: address, facts: () => [fact([], address)] }];
      if (!page.colours) continue;
      const colours = Object.entries(page.colours).map(([name, value]) => fact(['style', name], value));
      yield [`colours ${key}`, { ...common, where: 'page', text: JSON.stringify(page.colours), facts: () => colours }];
    }
  }
}

function pageFacts({ tree, title, hints = [] }: PageState): Fact[] {
  const hinted = hints.map(({ text, attribute, value }) => fact([`@${attribute}`], value, fact(['element'], text)));
  return [...treeFacts(tree), ...hinted, fact(['title'], title)];
}

function exchangeItems({ steps }: Recording): Item[] {
  return steps.flatMap(({ exchanges }, step) =>
    exchanges.map((exchange): Item => {
      const { method, address, response } = exchange;
      const segments = address.replace(/\?.*/s, '').split('/');
      const [subject, text] = [`${method} ${address}`, JSON.stringify(exchange)];
      return {
        view: { where: 'response', subject, step, text, busy: !response, facts: () => exchangeFacts(exchange) },
        likeness: `like ${method} ${segments.length}`,
        isRepeatable: method === 'GET',
      };
    }),
  );
}

function exchangeFacts({ address, response }: Exchange): Fact[] {
  if (!response) return [fact(['status'], 'none')];
  const { status, statusText, redirect, headers, body } = response;
  return [
    fact(['status'], `${status} ${statusText}`.trim()),
    ...(redirect === undefined ? [] : [fact(['redirect'], withoutOrigin(redirect))]),
    ...bodyFacts(body, headers.find(([name]) => name === 'content-type')?.[1] ?? ''),
    ...headers.toSorted(([a], [b]) => a.localeCompare(b)).map(([name, value]) => fact(['header', name], value)),
    // Next.js puts the id of its build in the address of a page's data.
    fact(['request'], address.replace(/^\/_next\/data\/[^/]+/, '')),
  ];
}

function outputItems({ steps }: Recording): Item[] {
  const factsOf = ({ exit, stdout, stderr }: CommandOutput): Fact[] => [
    fact(['exit status'], String(exit)),
    ...textFacts(stdout, 'stdout'),
    ...textFacts(stderr, 'stderr'),
  ];
  return steps.flatMap(({ outputs, place }, step) =>
    outputs.map(
      (one): Item => ({
        view: { where: 'output', subject: one.command, step, text: JSON.stringify(one), facts: () => factsOf(one) },
        likeness: `at ${place?.line}`,
      }),
    ),
  );
}

/** A write may land in one step or the next, so a table's changes are taken together, at the last step that made one. */
function rowViews({ steps }: Recording): [string, View][] {
  const all = steps.flatMap(({ rows }, step) => rows.map((row) => ({ ...row, step })));
  const factsOf = (rows: readonly RowChange[]): Fact[] =>
    [...groupBy(rows, ({ change }) => change)].flatMap(([change, some]) => [
      fact([change], `${some.length}`),
      ...some.flatMap(({ row }) => textFacts(row, change)),
    ]);
  return [...groupBy(all, ({ table }) => table)].map(([subject, rows]) => {
    const text = rows.map(({ change, row }) => change + row).join();
    return [
      `rows ${subject}`,
      { where: 'rows', subject, step: rows.at(-1)?.step ?? 0, text, facts: () => factsOf(rows) },
    ];
  });
}

/** The twin's own origin says nothing. */
function withoutOrigin(address: string): string {
  return address.replace(/^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?=\/)/, '');
}
