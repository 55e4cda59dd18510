// waylay against StrykerJS 9 on the same lines. StrykerJS is installed in a temp folder, and works on a copy in place.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { MutationTestResult } from 'mutation-testing-report-schema';
import type { Report } from '../../src/model/report.js';
import { overwrite } from '../../test/support/brute-force.js';
import { online, start } from '../../test/support/processes.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { waylay } from '../../test/support/waylay.js';
import { atBase, copyOf, forget, type SubjectFlags, subjectOf, typedPath } from './subject.js';
import { compareRuns, printAgreement, printRatio, type Timed, tally, timed, timedRun } from './timing.js';

interface Flags extends SubjectFlags {
  readonly suite: string;
  readonly stryker?: string;
}

export async function againstCommandRunner(project: string | undefined, flags: Flags): Promise<void> {
  const [subject, tools] = [subjectOf(project, flags), await install(flags)];
  const run = await timedRun('waylay', subject);
  const switchOn = [process.execPath, fileURLToPath(new URL('stryker-switch.mjs', import.meta.url))];
  const words = [...switchOn, ...run.report.files.map(({ path }) => path)];
  const command = `${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')} && ${flags.suite}`;
  // One at a time, since the app has one port. A failing journey may sit out its timeout.
  const settings = { testRunner: 'command', commandRunner: { command }, concurrency: 1, timeoutMS: 60_000 };
  printRatio(await stryker(tools, subject.dir, run.report, settings), run, '15 or more');
}

export async function againstVitestRunner(project: string, flags: Flags): Promise<void> {
  const [subject, tools] = [subjectOf(project, flags), await install(flags)];
  const cold = await timedRun('waylay with no cache', subject, '--runner', 'vitest');
  forget(subject);
  await atBase(subject, () => timed('mapping run', () => waylay(subject.dir, ['run', '--map', '--runner', 'vitest'])));
  const mapped = await timedRun("waylay with the base's map", subject, '--runner', 'vitest');
  compareRuns(cold, mapped);

  const vitest = dirname(createRequire(join(subject.dir, 'package.json')).resolve('vitest/package.json'));
  rmSync(join(tools, 'node_modules/vitest'), { force: true });
  symlinkSync(realpathSync(vitest), join(tools, 'node_modules/vitest'));
  const theirs = await stryker(tools, subject.dir, cold.report, { testRunner: 'vitest' });
  printRatio(theirs, cold, '1.2 or more');
  printRatio(theirs, mapped, '3 or more');
}

async function install(flags: Flags): Promise<string> {
  const tools = flags.stryker ? typedPath(flags.stryker) : scratchFolder('stryker');
  if (existsSync(join(tools, 'node_modules/@stryker-mutator/vitest-runner'))) return tools;
  mkdirSync(tools, { recursive: true });
  const packages = ['@stryker-mutator/core@9', '@stryker-mutator/vitest-runner@9'];
  const args = ['install', '--prefix', tools, '--legacy-peer-deps', '--ignore-scripts', '--no-audit', ...packages];
  await timed('installing StrykerJS', () => start(tools, 'npm', args, online).finished);
  return tools;
}

async function stryker(tools: string, project: string, ours: Report, settings: object): Promise<Timed> {
  const [dir, out, packages] = [
    copyOf(project),
    scratchFolder('stryker'),
    join(tools, 'node_modules/@stryker-mutator'),
  ];
  const [configFile, fileName] = [join(out, 'stryker.config.json'), join(out, 'mutation.json')];
  const plugins = [join(packages, 'vitest-runner/dist/src/index.js')];
  const config = { mutate: rangesOf(ours), inPlace: true, plugins, reporters: ['json'], jsonReporter: { fileName } };
  writeFileSync(configFile, JSON.stringify({ ...config, dryRunTimeoutMinutes: 30, ...settings }));
  const { version } = JSON.parse(readFileSync(join(packages, 'core/package.json'), 'utf8'));
  const args = [join(packages, 'core/bin/stryker.js'), 'run', configFile];
  const run = await timed(`StrykerJS ${version}`, () => start(dir, process.execPath, args).finished);
  compare(ours, JSON.parse(readFileSync(fileName, 'utf8')));
  return run;
}

/** Each run of changed lines, as `file:first-last`. */
function rangesOf({ files }: Report): string[] {
  return files.flatMap(({ path, lines }) => {
    const changed = new Set(lines.map(({ line }) => line));
    const [firsts, lasts] = [-1, 1].map((step) => [...changed].filter((line) => !changed.has(line + step)));
    return firsts?.map((first, index) => `${path}:${first}-${lasts?.[index]}`) ?? [];
  });
}

/** The two choose different mutants, so only those that make the same program can be compared. */
function compare(ours: Report, theirs: MutationTestResult): void {
  const bare = (program: string): string => program.replace(/[\s();]/g, '').replaceAll("'", '"');
  const pairs = ours.files.flatMap(({ path, source, mutants }) => {
    const others = theirs.files[path]?.mutants ?? [];
    console.log(`  ${path}: ${tally(others.map(({ status }) => status)) || 'no mutant'}`);
    const statuses = new Map(
      others.map((one) => [bare(overwrite(source, one.location, one.replacement ?? '')), one.status]),
    );
    return mutants.flatMap(({ location, replacement, verdict }) => {
      const status = statuses.get(bare(overwrite(source, location, replacement)));
      const place = `${path}:${location.start.line}`;
      return status && verdict.kind !== 'suppressed' ? { place, kind: verdict.kind, status } : [];
    });
  });
  const odd = pairs.filter(({ kind, status }) => (kind === 'killed') !== (status === 'Killed' || status === 'Timeout'));
  const lines = odd.map(({ place, kind, status }) => `${place}: ${kind}, but ${status} for StrykerJS`);
  printAgreement('on the mutants that both made', pairs.length, lines);
}
