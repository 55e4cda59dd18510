// What it costs to come back to the shop's pull request: with nothing changed, with one more assertion, and for a replay.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shell } from '../../test/support/processes.js';
import { checkOut } from '../../test/support/projects.js';
import { waylay } from '../../test/support/waylay.js';
import { copyOf, subjectOf } from './subject.js';
import { compareRuns, printRatio, timed, timedRun } from './timing.js';

const edited = 'e2e/orders.spec.ts';
const lastAssertion = "await expect(shop.order(id)).toContainText('cancelled');";

export async function reruns(): Promise<void> {
  const subject = subjectOf(undefined, { base: 'main' }, () => checkOut('shop'));
  const untouched = copyOf(subject.dir);
  const plain = await timed('plain run', () => shell(untouched, 'npx playwright test'));
  const first = await timedRun('first run', subject);
  const again = await timedRun('same run again', subject);
  printRatio(again, plain, '0.2 or less');
  compareRuns(first, again);

  const survivor = first.report.files
    .flatMap(({ mutants }) => mutants)
    .find(({ original }) => original.includes('refund'));
  const alone = await timed('its journeys alone', () => shell(untouched, `npx playwright test ${edited}`));
  printRatio(await timed('replay', () => waylay(subject.dir, ['replay', `${survivor?.id}`])), alone, '3 or less');

  const file = join(subject.dir, edited);
  const assertion = "await expect(shop.order(id)).toContainText('$64.00');";
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(lastAssertion, () => `${lastAssertion}\n${assertion}`),
  );
  printRatio(await timedRun('run with one more assertion', subject), first, '0.25 or less');
}
