// Makes one difference of what several views show of the same change: where it is, and after which lines.
import { clip } from '../base/text.js';
import { type Difference, varies } from '../model/difference.js';
import type { Place } from '../model/journey.js';
import type { RecordedStep, Recording } from './recording.js';
import type { View } from './views.js';

/** One changed fact in one view. */
export interface Sighting extends Pick<Difference, 'path' | 'without' | 'with'> {
  readonly view: View;
  /** The recording that has the view. */
  readonly recording: Recording;
}

const longestValue = 2000;

/** `same` are in the order of their steps. */
export function differenceOf(same: readonly Sighting[]): Difference {
  const first = same[0] as Sighting;
  const { view, recording, path, without, with: withIt } = first;
  const lasting = same.filter((one) => !one.view.page?.within);
  const places = lasting.flatMap((one) => placeOf(one) ?? []);
  return {
    journey: recording.journey,
    step: { title: titleOf(first), place: places[0] ?? placeOf(first) },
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

/** The last step that did something, up to the view's own. */
function causeOf({ recording, view }: Sighting): RecordedStep | undefined {
  return recording.steps.slice(0, view.step + 1).findLast(({ action, madeRequest }) => action ?? madeRequest);
}

/** A page's request may reach the server during the assertion that follows. It belongs to the action all the same. */
function placeOf(sighting: Sighting): Place | undefined {
  const { view, recording } = sighting;
  return ((view.where === 'response' && causeOf(sighting)) || recording.steps[view.step])?.place;
}

function titleOf(sighting: Sighting): string {
  const { view, recording } = sighting;
  const action = view.page?.within?.action ?? causeOf(sighting)?.action;
  if (view.where === 'output' || (view.where === 'response' && !action)) return view.subject;
  const request = recording.steps
    .slice(0, view.step + 1)
    .flatMap(({ exchanges }) => exchanges)
    .at(-1);
  return action ?? (request ? `${request.method} ${request.address}` : 'the start');
}

function testIdOf({ page }: View, text: string): string | undefined {
  const holders = page?.testIds.filter((one) => text.split(varies).every((part) => one.text.includes(part))) ?? [];
  return holders.toSorted((a, b) => a.text.length - b.text.length)[0]?.testId;
}
