// A finding is a difference with the doubt that there is about it. It may last for many steps, and is found once.
import { groupBy } from '../base/collections.js';
import { type Difference, varies } from '../model/difference.js';
import { differenceOf, type Sighting } from './difference.js';
import { byTelling } from './ranking.js';
import type { Recording } from './recording.js';

/** With what speaks against it. */
export interface WeighedSighting extends Sighting {
  readonly isUnproven: boolean;
  /** The other side has no such response, output or table. */
  readonly isOneSided: boolean;
  /** On both sides, the page was seen to have stopped changing. */
  readonly isAtRest: boolean;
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
  /** A page that was a moment ahead or behind would show the same. Even with no `doubt`, one trial does not prove it. */
  readonly mayBeMidChange: boolean;
}

/** Two recordings of each side could agree on it by accident. */
export function needsRepeating({ doubt, mayBeMidChange }: Finding): boolean {
  return doubt === 'chance' || mayBeMidChange;
}

export function findingsOf(sightings: readonly WeighedSighting[], without: Recording, withIt: Recording): Finding[] {
  const keyOf = (one: WeighedSighting): string =>
    JSON.stringify([one.view.where, one.view.subject, one.path, one.without, one.with]);
  const findings = [...groupBy(sightings, keyOf).values()].map((all): Finding => {
    const proven = all.filter(({ isUnproven }) => !isUnproven);
    const same = (proven.length > 0 ? proven : all).toSorted((a, b) => a.view.step - b.view.step);
    const first = same[0] as WeighedSighting;
    const mayBeMidChange = !same.some(({ isAtRest }) => isAtRest) && looksOutOfStep(first, without, withIt);
    const doubt = doubtOf(same, without, mayBeMidChange);
    return { difference: differenceOf(same), doubt, isRandom: Boolean(first.isRandom), mayBeMidChange };
  });
  return findings.sort((a, b) => byTelling(a.difference, b.difference));
}

function doubtOf(same: readonly WeighedSighting[], without: Recording, mayBeMidChange: boolean): Doubt | undefined {
  const first = same[0] as WeighedSighting;
  if (first.isUnproven) return 'unproven';
  if (first.isRandom) return 'clock';
  if (first.isChancy) return 'chance';
  const lastRead = without.steps.findLastIndex(({ pages }) => pages.length > 0);
  // A page may fetch ahead, poll, or save after a delay.
  if (first.isOneSided) return lastRead >= 0 ? 'timing' : undefined;
  const isLast = first.view.step === lastRead && !first.view.page?.within;
  return mayBeMidChange && !isLast && same.length === 1 ? 'timing' : undefined;
}

/** Something on a page is there on only one side, or has a value that the other side showed at some other time. */
function looksOutOfStep(sighting: Sighting, without: Recording, withIt: Recording): boolean {
  const shows = (recording: Recording, value: string | undefined): boolean =>
    value === undefined ||
    recording.steps
      .flatMap(({ pages }) => pages)
      .some(({ tree, address }) => value.split(varies).every((part) => tree.includes(part) || address.includes(part)));
  return Boolean(sighting.view.page) && (shows(without, sighting.with) || shows(withIt, sighting.without));
}
