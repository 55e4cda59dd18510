// Times commands, and prints ratios.
import { coreCount, watchIdleCores } from '../../src/engine/machine.js';
import type { Report } from '../../src/model/report.js';
import type { Finished } from '../../test/support/processes.js';
import { readReport, waylay } from '../../test/support/waylay.js';
import type { Subject } from './subject.js';

export interface Timed {
  readonly name: string;
  readonly seconds: number;
}

export interface TimedRun extends Timed {
  readonly report: Report;
}

/** A command that fails has measured nothing, so it throws. The CPU time is the whole machine's, so that must be idle. */
export async function timed(name: string, command: () => Promise<Finished>): Promise<Timed & Finished> {
  const [began, idleCores] = [performance.now(), watchIdleCores()];
  const finished = await command();
  const seconds = (performance.now() - began) / 1000;
  const cpu = (coreCount() - idleCores()) * seconds;
  if (finished.status !== 0)
    throw new Error(`${name} exited with ${finished.status}:\n${finished.output.slice(-4000)}`);
  console.log(
    `${name}: ${seconds.toFixed(1)} s, with ${cpu.toFixed(1)} s of CPU (floor: ${(cpu / coreCount()).toFixed(1)} s)`,
  );
  return { ...finished, name, seconds };
}

export async function timedRun(name: string, { dir, scope }: Subject, ...flags: string[]): Promise<TimedRun> {
  const { seconds, stdout, stderr } = await timed(name, () => waylay(dir, ['run', ...scope, ...flags]));
  const report = readReport(dir);
  const notes = `${stderr}${stdout}`
    .split('\n')
    .filter((line) => /stored map|since the last run|slots?\b|^Time:/.test(line));
  const kinds = [...verdictsOf(report).values()];
  for (const line of [...notes, `${report.journeys.length} journeys; ${tally(kinds)}`]) console.log(`  ${line}`);
  if (kinds.length === 0) throw new Error('The change has no mutant.');
  return { name, seconds, report };
}

export function tally(words: readonly string[]): string {
  return [...new Set(words)].map((word) => `${words.filter((one) => one === word).length} ${word}`).join(', ');
}

/** By mutant id. */
export function verdictsOf({ files }: Report): Map<string, string> {
  const mutants = files.flatMap((file) => file.mutants).filter(({ verdict }) => verdict.kind !== 'suppressed');
  return new Map(mutants.map(({ id, verdict }) => [id, verdict.kind]));
}

export function printRatio(a: Timed, b: Timed, target: string): void {
  console.log(`RATIO ${a.name} ÷ ${b.name} = ${(a.seconds / b.seconds).toFixed(2)} (target: ${target})`);
}

/** A disagreement makes the exit status 1. */
export function printAgreement(subject: string, compared: number, disagreements: readonly string[]): void {
  console.log(`VERDICTS ${subject}: ${compared - disagreements.length} of ${compared} agree`);
  for (const line of disagreements) console.log(`  ${line}`);
  if (disagreements.length > 0) process.exitCode = 1;
}

export function compareRuns(a: TimedRun, b: TimedRun): void {
  const [ofA, ofB] = [verdictsOf(a.report), verdictsOf(b.report)];
  const ids = [...new Set([...ofA.keys(), ...ofB.keys()])];
  const odd = ids.filter((id) => ofA.get(id) !== ofB.get(id)).map((id) => `${id}: ${ofA.get(id)}, then ${ofB.get(id)}`);
  printAgreement(`${a.name} and ${b.name}`, ids.length, odd);
}
