// Runs each journey as a command of its own, marks its boundaries from outside, and judges it by its exit status.
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Failure, Step } from '../../model/journey.js';
import { isWithin } from '../../project/paths.js';
import { describeExit, type Exit } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import { placesIn } from '../hosted/problem.cjs';
import { isInfrastructure } from '../infrastructure.js';
import { journeyIds } from '../journey-id.cjs';
import type { JourneyRun, RunnerContext, RunnerSession, RunRequest, SuiteJourney } from '../runner.js';
import { firstFailureIn } from './junit.js';

/** A journey, and the command that runs it. */
export interface JourneyCommand {
  readonly file: string;
  readonly title: string;
  readonly tags?: readonly string[];
  readonly command: string;
  readonly junit?: string;
}

export interface CommandSuite {
  /** Called for each run, since the files may have changed. */
  list(): JourneyCommand[];
  /** Where the journeys expect an app that their command does not start. */
  readonly origins?: readonly string[];
  /** Output that means failed infrastructure. */
  readonly outage?: RegExp;
  stepOf?(entry: JourneyCommand, message: string): Step | undefined;
}

/** Time for what a realm has sent by `fetch` to arrive. */
const reportsMs = 25;

export class CommandSession implements RunnerSession {
  readonly servers = [];
  readonly origins: readonly string[];
  /** A command may well start the app itself. */
  readonly hasSetup: boolean;

  constructor(
    private readonly context: RunnerContext,
    private readonly suite: CommandSuite,
  ) {
    this.origins = suite.origins ?? [];
    this.hasSetup = !suite.origins;
  }

  async run({ journeys, skippable, onList, onRun, onTotal, signal }: RunRequest): Promise<void> {
    const { runner, nth } = this.context.suite;
    const idOf = journeyIds(nth);
    const all = this.suite.list().map((entry) => {
      const { file, title, tags = [] } = entry;
      const id = idOf({ file, titlePath: [title] });
      const name = { id, runner, file, line: 1, titlePath: [title], tags };
      return { entry, journey: { ...name, key: file, needs: [], cleanup: [], processKey: id } };
    });
    if (skippable) onList?.(all.map(({ journey }) => journey));
    const chosen = all.filter(({ journey }) =>
      journeys === 'all' ? !skippable?.ids.has(journey.id) : journeys.some(({ id }) => id === journey.id),
    );
    onTotal?.(chosen.length);
    for (const { entry, journey } of chosen) {
      const run = signal.aborted ? undefined : await this.#runOne(entry, journey, signal);
      if (!run || !onRun(run)) return;
    }
  }

  /** Nothing is kept from one command to the next. */
  async reset(): Promise<void> {}

  async #runOne(entry: JourneyCommand, journey: SuiteJourney, signal: AbortSignal): Promise<JourneyRun | undefined> {
    const { dir, scratch, processes, emit } = this.context;
    const report = entry.junit && resolve(dir, entry.junit);
    if (report && (isWithin(dir, report) || isWithin(scratch, report))) rmSync(report, { force: true });
    const began = performance.now();
    emit({ kind: 'enter', scope: journey.id });
    const { command } = entry;
    const started = processes.start({ command, cwd: dir, env: { WAYLAY_COMMAND_DIR: dir }, realm: 'runner' });
    started.child.stdin?.end();
    const stop = (): unknown => started.stop();
    signal.addEventListener('abort', stop);
    const exit = await started.exited;
    const ms = Math.round(performance.now() - began);
    signal.removeEventListener('abort', stop);
    await Promise.all([started.stop(), pause(reportsMs)]);
    if (signal.aborted) return undefined;
    const output = { command, stdout: started.tail(), stderr: '', exit: exit.code ?? String(exit.signal) };
    emit({ kind: 'recording', what: 'output', output });
    emit({ kind: 'recording', what: 'checkpoint' });
    emit({ kind: 'leave', scope: journey.id });
    if (exit.code === 0) return { journey, status: 'passed', ms, tries: 1 };

    const failure = this.#failureOf(entry, exit, started.tail(), report);
    const status = this.#isOutage(exit, `${failure.message}\n${started.tail()}`) ? 'infrastructure' : 'failed';
    return { journey, status, ms, tries: 1, failure };
  }

  #failureOf(entry: JourneyCommand, exit: Exit, output: string, report: string | undefined): Failure {
    const reported = report ? firstFailureIn(report) : undefined;
    const message = reported?.message || `\`${entry.command}\` ${describeExit(exit)}.\n${lastLines(output)}`.trim();
    const places = placesIn(reported?.message || output, this.context.dir);
    const place = places.find(({ file }) => file === entry.file) ?? places[0];
    const named = reported || place ? { title: reported?.name || 'a check', place } : undefined;
    return { how: exit.signal ? 'crash' : 'assertion', message, step: this.suite.stepOf?.(entry, message) ?? named };
  }

  /** Only the machine sends SIGKILL, as when memory runs out. */
  #isOutage({ code, signal }: Exit, text: string): boolean {
    const listed = code !== null && this.context.suite.infrastructureStatuses.includes(code);
    return listed || signal === 'SIGKILL' || isInfrastructure(text) || Boolean(this.suite.outage?.test(text));
  }
}
