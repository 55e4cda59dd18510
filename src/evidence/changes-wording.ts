// Says what the journeys could have seen change, for the terminal and for `evidence.md`.
import { groupBy } from '../base/collections.js';
import { count, numeral, printable } from '../base/text.js';
import { changeKey } from '../model/difference.js';
import { journeyName } from '../model/journey.js';
import { describeDifference } from '../report/difference-wording.js';
import type { Evidence } from './evidence.js';

export function describeChangesSeen({ changesSeen: { compared, total }, change, redacted }: Evidence): string {
  if (compared === 0 && total === 0) return 'No recordings of the base and the change could be compared.';
  const recordings = `the recordings of ${count(compared, 'journey')}`;
  if (total === 0) return `There is no difference between the base and the change in ${recordings}.`;
  const lead = change.refactor ? 'Though this is declared a refactor, there' : 'Asserted or not, there';
  return `${lead} ${total === 1 ? 'is' : 'are'} ${count(total, 'difference')} in ${recordings}${redacted ? '. They are withheld.' : ':'}`;
}

/** One entry for what several journeys saw alike. */
export function listChangesSeen({ changesSeen, journeys }: Evidence): { sentence: string; seenBy: string }[] {
  const names = new Map(journeys.map((journey) => [journey.id, journeyName(journey)]));
  const alike = groupBy(changesSeen.differences, changeKey);
  return [...alike.values()].map(([first, ...others]) => {
    const { place } = first.step;
    const line = place ? ` (${printable(place.file)}:${place.line})` : '';
    const more = others.length > 0 ? `, and ${numeral(others.length)} more` : '';
    return { sentence: describeDifference(first, 'the change'), seenBy: `${names.get(first.journey)}${line}${more}` };
  });
}
