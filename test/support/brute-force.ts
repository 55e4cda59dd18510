// The definition of a verdict, carried out: write the mutant into the plain source, and run the whole suite from cold.
// It shares no code with src/, so that a fault there cannot hide itself here.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Location, MutationTestResult } from 'mutation-testing-report-schema';
import { linkPackages } from './packages.js';
import { type Options, start } from './processes.js';
import { scratchFolder } from './scratch.js';
import { readOutput } from './waylay.js';

export interface Disagreement {
  /** `file:line` */
  readonly place: string;
  readonly replacement: string;
  readonly reported: string;
  readonly suite: 'passes' | 'fails';
}

export interface BruteForceOptions extends Options {
  /** The contents of a `mutation.json`. By default, that of the project's last run. */
  readonly report?: Pick<MutationTestResult, 'files'>;
  /** Hears how long each mutant's run of the suite took. */
  readonly onMutant?: (ms: number) => void;
}

const claims: Readonly<Record<string, Disagreement['suite']>> = {
  Killed: 'fails',
  Timeout: 'fails',
  Survived: 'passes',
  NoCoverage: 'passes',
};

/** Throws rather than agree emptily: when the plain suite fails, or the report claims nothing. */
export async function bruteForce(
  project: string,
  command: string,
  options: BruteForceOptions = {},
): Promise<Disagreement[]> {
  const { files }: Pick<MutationTestResult, 'files'> =
    options.report ?? JSON.parse(readOutput(project, 'mutation.json'));
  const judged = Object.entries(files).flatMap(([file, { source, mutants }]) =>
    mutants.filter(({ status }) => status in claims).map((mutant) => ({ ...mutant, file, source })),
  );
  if (judged.length === 0) throw new Error('The report holds no verdict to check.');

  const plain = await runFromCold(project, command, options, 600_000);
  if (plain.suite === 'fails') throw new Error(`The suite fails with no mutant:\n${plain.output}`);

  const disagreements: Disagreement[] = [];
  for (const { file, source, location, replacement = '', status } of judged) {
    const place = `${file}:${location.start.line}`;
    const text = overwrite(source, location, replacement);
    if (text === source) throw new Error(`The mutant at ${place} changes nothing.`);
    if (withoutBom(source) !== withoutBom(readFileSync(join(project, file), 'utf8'))) {
      throw new Error(`The report was made from another version of ${file}.`);
    }
    const { suite, ms } = await runFromCold(project, command, options, plain.ms * 3 + 45_000, { file, text });
    options.onMutant?.(ms);
    if (suite !== claims[status]) disagreements.push({ place, replacement, reported: status, suite });
  }
  return disagreements;
}

const withoutBom = (text: string) => text.replace(/^\uFEFF/, '');

export function overwrite(source: string, location: Location, replacement: string): string {
  const lines = source.split(/(?<=[\n\u2028\u2029]|\r(?!\n))/);
  const offsetOf = ({ line, column }: Location['start']) => lines.slice(0, line - 1).join('').length + column - 1;
  return source.slice(0, offsetOf(location.start)) + replacement + source.slice(offsetOf(location.end));
}

async function runFromCold(
  project: string,
  command: string,
  options: Options,
  limitMs: number,
  mutated?: { file: string; text: string },
) {
  const copy = scratchFolder('cold');
  const skipped = ['node_modules', '.git', '.waylay'];
  cpSync(project, copy, { recursive: true, filter: (path) => !skipped.includes(basename(path)) });
  linkPackages(project, copy);
  if (mutated) writeFileSync(join(copy, mutated.file), mutated.text);

  const began = performance.now();
  const run = start(copy, 'sh', ['-c', command], { ...options, detached: true });
  // On SIGINT Playwright ends its web servers, which have process groups of their own.
  const interrupt = setTimeout(run.signalGroup, limitMs, 'SIGINT');
  const kill = setTimeout(run.signalGroup, limitMs + 10_000, 'SIGKILL');
  run.child.once('exit', () => run.signalGroup('SIGKILL'));
  const { status, output } = await run.finished;
  clearTimeout(interrupt);
  clearTimeout(kill);
  rmSync(copy, { recursive: true, force: true, maxRetries: 3 });
  return { suite: status === 0 ? 'passes' : 'fails', output, ms: performance.now() - began } as const;
}
