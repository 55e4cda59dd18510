// Turns the changes that views show into differences: one for each, however many steps it lasts, the most telling first.
import { groupBy } from '../base/collections.js';
import { clip } from '../base/text.js';
import { type Difference, varies } from '../model/difference.js';
import type { Recording } from './recording.js';
import type { View } from './views.js';

/** One changed fact in one view. */
export interface Sighting extends Pick<Difference, 'path' | 'without' | 'with'> {
  readonly view: View;
  /** The recording that has the view. */
  readonly recording: Recording;
  readonly isUnproven: boolean;
  /** The other side has no such response, output or table. */
  readonly isOneSided: boolean;
  readonly isClock?: boolean;
  readonly isRandom?: boolean;
  readonly isChancy?: boolean;
}

/**
 * Why a difference may be none, and what would settle it.
 * - `unproven`: it was seen while the page was busy, or no second run says what varies there. Never report it.
 * - `timing`: one run may only have been slower. Patient recordings settle that.
 * - `clock`: time may only have passed. Recordings of one side from both before and after the other settle that.
 * - `chance`: it looks like noise that has been the same so far. More recordings settle that.
 */
export type Doubt = 'unproven' | 'timing' | 'clock' | 'chance';

export interface Finding {
  readonly difference: Difference;
  readonly doubt?: Doubt;
  /** All that changed is a time or a long id. */
  readonly isRandom: boolean;
}

const longestValue = 2000;

export function findingsOf(sightings: readonly Sighting[], without: Recording, withIt: Recording): Finding[] {
  const keyOf = (one: Sighting): string =>
    JSON.stringify([one.view.where, one.view.subject, one.path, one.without, one.with]);
  const findings = [...groupBy(sightings, keyOf).values()].map((all): Finding => {
    const proven = all.filter(({ isUnproven }) => !isUnproven);
    const same = (proven.length > 0 ? proven : all).toSorted((a, b) => a.view.step - b.view.step);
    const first = same[0] as Sighting;
    return { difference: differenceOf(same), doubt: doubtOf(same, without, withIt), isRandom: Boolean(first.isRandom) };
  });
  return findings.sort((a, b) => byTelling(a.difference, b.difference));
}

function differenceOf(same: readonly Sighting[]): Difference {
  const { view, recording, path, without, with: withIt } = same[0] as Sighting;
  const placeOf = (one: Sighting) => one.recording.steps[one.view.step]?.place;
  const lasting = same.filter((one) => !one.view.page?.within);
  const places = lasting.flatMap((one) => placeOf(one) ?? []);
  const earlier = recording.steps.slice(0, view.step + 1);
  const isOwnAction = !view.page && (view.where === 'output' || !earlier.some(({ visits }) => visits.length > 0));
  const request = earlier
    .flatMap(({ exchanges }) => exchanges.map(({ method, address }) => `${method} ${address}`))
    .at(-1);
  const action = earlier.findLast((step) => step.action)?.action ?? request ?? 'the start';
  return {
    journey: recording.journey,
    step: {
      title: isOwnAction && view.where !== 'rows' ? view.subject : (view.page?.within?.action ?? action),
      place: places[0] ?? placeOf(same[0] as Sighting),
    },
    lines: [...new Set(places.map(({ line }) => line))],
    overwritten: lasting.length === 0 || undefined,
    where: view.where,
    subject: view.subject,
    path,
    without: without && clip(without, longestValue),
    with: withIt && clip(withIt, longestValue),
    testId: view.where === 'page' && without ? testIdOf(view, without) : undefined,
  };
}

function testIdOf({ page }: View, text: string): string | undefined {
  const holders = page?.testIds.filter((one) => text.split(varies).every((part) => one.text.includes(part))) ?? [];
  return holders.toSorted((a, b) => a.text.length - b.text.length)[0]?.testId;
}

function doubtOf(same: readonly Sighting[], without: Recording, withIt: Recording): Doubt | undefined {
  const first = same[0] as Sighting;
  if (first.isUnproven) return 'unproven';
  if (first.isClock) return 'clock';
  if (first.isChancy) return 'chance';
  // A page may fetch ahead, or poll.
  if (first.isOneSided) return first.view.subject.startsWith('GET ') ? 'timing' : undefined;
  const lastRead = without.steps.findLastIndex(({ pages }) => pages.length > 0);
  const isLast = first.view.step === lastRead && !first.view.page?.within;
  if (!first.view.page || isLast || same.length > 1) return undefined;
  // It showed once and went. That is how a page looks that is a moment behind, unless the value is new to it.
  const shows = (recording: Recording, value: string | undefined): boolean =>
    recording.steps
      .flatMap(({ pages }) => pages)
      .some(({ tree, address }) =>
        (value ?? '').split(varies).every((part) => tree.includes(part) || address.includes(part)),
      );
  return shows(without, first.with) || shows(withIt, first.without) ? 'timing' : undefined;
}

/** What a user would notice first comes first. */
export function byTelling(a: Difference, b: Difference): number {
  const [one, other] = [ranksOf(a), ranksOf(b)];
  return one.map((rank, index) => rank - (other[index] as number)).find(Boolean) ?? 0;
}

function ranksOf({ where, path, lines, overwritten, without, with: withIt }: Difference): number[] {
  const isDetail = /^(?:[[/]|title$)/.test(path.at(-1) ?? '') || /^(?:style|header|request)$/.test(path[0] ?? '');
  const isOnPage = where === 'page' || where === 'address';
  return [
    isOnPage && overwritten ? 2 : { page: 0, address: 1, response: 3, output: 4, rows: 5 }[where],
    Number(lines.length === 0),
    Number(isDetail || !(without ?? withIt)),
    Number(without === undefined || withIt === undefined),
    // The name of a row or a region repeats all the text in it.
    Number((without ?? withIt ?? '').length > 80 || path.at(-1) === 'row'),
  ];
}
