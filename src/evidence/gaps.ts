// What a run has not verified, derived from the run itself.

import { groupBy } from '../base/collections.js';
import { oneLine, printable } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import type { JudgedMutant, Report } from '../model/report.js';
import { type Group, heldBackSection, planSections, verdictSection } from '../report/minor-sections.js';
import { placesOf } from '../report/shown-mutants.js';
import type { ComparedJourney } from './evidence.js';
import { having, isContradicted } from './readiness.js';

export interface Seen {
  readonly report: Report;
  readonly journeys: readonly ComparedJourney[];
  readonly ownKills: readonly JudgedMutant[];
  /** Files of the app that the change deletes, or takes lines out of and adds none to. */
  readonly shrunk: readonly string[];
  readonly notes: readonly string[];
}

export function gapsOf({ report, journeys, ownKills, shrunk, notes }: Seen): Group[] {
  const titled = (title: string, groups: readonly Group[]): Group[] =>
    groups.map(({ reason, items }) => ({ reason: `${title}: ${reason}`, items }));
  const verdicts = (kind: 'unreached' | 'inconclusive' | 'not-run', title: string): Group[] =>
    titled(title, verdictSection(report, kind, title)[0]?.groups ?? []);
  const suppressed = planSections(report).find(({ title }) => title === 'Suppressed lines')?.groups ?? [];
  const unmutated = [...groupBy(report.skipped, ({ reason }) => oneLine(reason))].map(([reason, files]) => ({
    reason: `${reason}.`,
    items: files.map(({ path }) => printable(path)),
  }));
  const groups = [
    ...verdicts('unreached', 'Unreached'),
    ...verdicts('inconclusive', 'Inconclusive'),
    ...verdicts('not-run', 'Not run'),
    ...titled('Held back', heldBackSection(report).groups),
    ...titled('Suppressed', suppressed),
    ...titled('Changed files that waylay cannot mutate', unmutated),
    { reason: 'The change only takes code out of these, so they have no mutants.', items: shrunk.map(printable) },
    {
      reason: 'The only journeys that killed these mutants were written in the same change.',
      items: placesOf(ownKills.map(({ file, location }) => ({ file, line: location.start.line }))),
    },
    ...journeyGaps(journeys),
  ];
  return [
    ...[...new Set([...notes, ...report.warnings])].map((note) => ({ reason: oneLine(note, 1000), items: [] })),
    ...groups.filter(({ items }) => items.length > 0),
  ];
}

function journeyGaps(journeys: readonly ComparedJourney[]): Group[] {
  const proofs = having(journeys, 'fail-to-pass');
  const group = (reason: string, found: readonly ComparedJourney[]) => ({ reason, items: found.map(journeyName) });
  return [
    group(
      'The change edits, skips or removes these journeys. As the base had them, they fail on it.',
      journeys.filter(isContradicted),
    ),
    group(
      'These pass on the change, but could not be put to the test on the base, so they do not count.',
      having(journeys, 'unproven'),
    ),
    group(
      'These count as evidence, but were not seen to run a mutated line.',
      journeys.some(({ covers }) => covers) ? proofs.filter(({ covers }) => !covers) : [],
    ),
    group(
      'These are flaky or could not be run, so a regression could hide in them.',
      having(journeys, 'flaky', 'infrastructure'),
    ),
  ];
}
