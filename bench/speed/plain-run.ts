// What a pull request costs once its base is mapped, in plain runs of the suite.
import { shell } from '../../test/support/processes.js';
import { waylay } from '../../test/support/waylay.js';
import { browserSuite } from './browser-suite.js';
import { atBase, copyOf, declareIndependent, forget, type SubjectFlags, subjectOf } from './subject.js';
import { compareRuns, printRatio, timed, timedRun } from './timing.js';

interface Flags extends SubjectFlags {
  readonly suite: string;
  readonly journeys: number;
  readonly suiteWorkers: number;
}

export async function againstPlainRun(project: string | undefined, flags: Flags): Promise<void> {
  const subject = subjectOf(project, flags, () => browserSuite(flags.journeys, flags.suiteWorkers));
  // In a copy of its own, so that what it leaves behind is no input of the other runs.
  const untouched = copyOf(subject.dir);
  const plain = await timed('plain run', () => shell(untouched, flags.suite));
  const mapping = await atBase(subject, () => timed('mapping run', () => waylay(subject.dir, ['run', '--map'])));
  const mapped = await timedRun("run with the base's map", subject);
  const again = await timedRun('same run again', subject);
  printRatio(mapped, plain, '0.4 or less');
  printRatio(again, plain, '0.2 or less');
  printRatio(mapping, plain, '1.15 or less');

  forget(subject);
  const cold = await timedRun('run with no cache', subject);
  printRatio(cold, plain, 'none');
  compareRuns(cold, mapped);
  compareRuns(cold, again);
  if (!flags.independent) return;

  declareIndependent(subject);
  await atBase(subject, () => timed('mapping run', () => waylay(subject.dir, ['run', '--map'])));
  const independent = await timedRun("run with the base's map and independent journeys", subject);
  printRatio(independent, plain, '0.4 or less');
  compareRuns(cold, independent);
}
