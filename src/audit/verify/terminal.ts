// What `verify` prints: each journey that has lost a kill, with the break that it now lets through.

import { groupBy } from '../../base/collections.js';
import { capped, count, duration, linesOf, numeral, oneLine, printable } from '../../base/text.js';
import { journeyName } from '../../model/journey.js';
import {
  diffLines,
  headingOf,
  indent,
  type Paint,
  paintFor,
  paragraphs,
  type TerminalStyle,
  title,
} from '../../report/terminal-mutant.js';
import type { Loss, Replayed, Verification } from './verification.js';

type With<Status> = Extract<Replayed, { status: Status }>;

const losses: Record<Loss, string> = {
  passes: 'now passes with',
  unreached: 'no longer reaches',
  skipped: 'is now skipped, and so misses',
  gone: 'is no longer in the suite, and no new journey takes over',
};
const most = { diffs: 10, items: 20 };

/** The text has no final line break. */
export function renderVerification(verification: Verification, look: TerminalStyle): string {
  const paint = paintFor(look);
  const having = <Status extends Replayed['status']>(wanted: Status): With<Status>[] =>
    verification.replayed.filter((one): one is With<Status> => one.status === wanted);
  const lost = having('lost');
  const nameOf = ({ kill }: Replayed): string => `"${journeyName(kill.journey)}"`;
  const list = (name: string, items: readonly string[], total = items.length): string[] =>
    total === 0
      ? []
      : [title(name, total, paint), ...indent(capped([...new Set(items)], most.items, (item) => `· ${item}`))];
  const renamed = having('held').flatMap((one) =>
    one.renamedTo ? `${nameOf(one)} is now "${journeyName(one.renamedTo)}" (${printable(one.renamedTo.file)})` : [],
  );

  return paragraphs([
    lost.length > 0 ? [paint.red(title(verification.accepted ? 'Lost on purpose' : 'Lost', lost.length, paint))] : [],
    ...[...groupBy(lost, ({ kill, why }) => `${kill.journey.id} ${why}`).values()].map((own) => lossLines(own, paint)),
    list(
      'Could not be verified',
      having('unsure').map((one) => `${nameOf(one)}: ${one.detail}`),
    ),
    list('Kept under a new name', renamed),
    list(
      'Stale, since the line is gone',
      having('stale').map(({ kill }) => `${printable(kill.mutant.file)}: ${oneLine(kill.mutant.original, 80)}`),
    ),
    summary(verification, lost.length, paint),
  ]);
}

function lossLines(own: readonly [With<'lost'>, ...With<'lost'>[]], paint: Paint): string[] {
  const [{ kill, why }] = own;
  const breaks = capped(own, most.diffs, ({ mutant, source }) =>
    [headingOf(mutant, paint), ...indent(diffLines({ mutant, lines: linesOf(source) }, paint))].join('\n'),
  );
  return [
    `${paint.bold(`"${journeyName(kill.journey)}"`)} (${printable(kill.journey.file)}) ${losses[why]} ${count(own.length, 'break')}:`,
    ...indent(breaks.flatMap((text) => text.split('\n'))),
  ];
}

function summary({ replayed, left, base, accepted, ms }: Verification, lost: number, paint: Paint): string[] {
  const names = { held: 'held', lost: 'lost', stale: 'stale', unsure: 'not verified' };
  const counts = [...groupBy(replayed, ({ status }) => names[status])].map(
    ([name, own]) => `${numeral(own.length)} ${name}`,
  );
  const reasons = [
    left.untouched > 0 && `${numeral(left.untouched)} that the change since ${oneLine(base?.ref ?? '')} does not touch`,
    left.accepted > 0 && `${numeral(left.accepted)} whose loss was accepted`,
    left.otherRunners > 0 && `${numeral(left.otherRunners)} of another runner (choose it with --runner)`,
  ].filter(Boolean);
  const facts = [
    ...(replayed.length > 0 ? [`${count(replayed.length, 'kill')} in ${duration(ms)}: ${counts.join(', ')}.`] : []),
    ...(reasons.length > 0 ? [`Kills not replayed: ${reasons.join(', ')}.`] : []),
  ];
  if (facts.length === 0)
    return [
      paint.bold('The ledger is empty, so there is nothing to verify.'),
      'Fill it with `npx waylay audit`, and commit .waylay/ledger/.',
    ];
  if (lost > 0 && accepted)
    return [...facts, paint.bold(`Accepted the loss of ${count(lost, 'kill')}. Commit .waylay/ledger/.`)];
  if (lost === 0)
    return [
      ...facts,
      paint.bold(
        replayed.some(({ status }) => status === 'unsure')
          ? 'Some kills could not be verified.'
          : 'No journey has lost a kill.',
      ),
    ];
  const again = `npx waylay verify${base ? ` --base ${oneLine(base.ref)}` : ''} --accept --reason "…"`;
  return [
    ...facts,
    paint.red(paint.bold(`The journeys have lost ${count(lost, 'kill')}.`)),
    `Mend them, or if the loss is meant: ${paint.cyan(again)}`,
  ];
}
