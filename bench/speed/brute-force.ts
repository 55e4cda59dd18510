// waylay against writing each of its mutants into the source and running the suite from cold.
import { join } from 'node:path';
import { bruteForce } from '../../test/support/brute-force.js';
import { start } from '../../test/support/processes.js';
import { fixtures } from './fixtures.js';
import { declareIndependent, type Subject, type SubjectFlags, subjectOf, typedPath } from './subject.js';
import { compareRuns, printAgreement, printRatio, timedRun } from './timing.js';

interface Flags extends SubjectFlags {
  readonly suite: string;
  readonly judge?: string;
  readonly fixture: string;
}

/** `seconds` counts the mutants' runs alone, and not the plain run that comes first. */
interface Judged {
  readonly checked: number;
  readonly seconds: number;
  readonly wrong: readonly string[];
}

export async function againstBruteForce(project: string | undefined, flags: Flags): Promise<void> {
  const fixture = project === undefined ? await fixtures[flags.fixture]?.() : undefined;
  const subject = subjectOf(project, flags, fixture && (() => fixture.dir));
  await compare(subject, fixture?.suite ?? flags.suite, flags).finally(fixture?.stop);
}

async function compare(subject: Subject, suite: string, { judge, independent }: Flags): Promise<void> {
  const run = await timedRun('waylay', subject);
  const { checked, seconds, wrong } = await (judge ? byScript(subject.dir, suite, judge) : byOwn(subject.dir, suite));
  console.log(`brute force: ${seconds.toFixed(1)} s`);
  printAgreement('waylay and brute force', checked, wrong);
  printRatio({ name: 'brute force', seconds }, run, '5 or more');
  if (!independent) return;

  declareIndependent(subject);
  const second = await timedRun('waylay with independent journeys', subject);
  printRatio({ name: 'brute force', seconds }, second, '5 or more');
  compareRuns(run, second);
}

async function byOwn(dir: string, suite: string): Promise<Judged> {
  const times: number[] = [];
  const found = await bruteForce(dir, suite, { onMutant: (ms) => times.push(ms) });
  const wrong = found.map(({ place, reported, suite }) => `${place}: reported ${reported}, but the suite ${suite}`);
  return { checked: times.length, seconds: times.reduce((sum, ms) => sum + ms, 0) / 1000, wrong };
}

async function byScript(dir: string, suite: string, judge: string): Promise<Judged> {
  const args = [typedPath(judge), dir, join(dir, '.waylay/out/mutation.json'), suite];
  const { status, stdout, output } = await start(dir, process.execPath, args).finished;
  if (status !== 0 && status !== 1) throw new Error(`The judge exited with ${status}:\n${output}`);
  const lines = stdout.trim().split('\n');
  const { checked, seconds, wrong } = JSON.parse(lines.pop() ?? '');
  return { checked, seconds, wrong: Array.from({ length: wrong }, (_, index) => lines[index] ?? '') };
}
