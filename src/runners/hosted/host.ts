// A session's end of the protocol. A host is a process of the project's runner that serves one request after another.
import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describeExit, type Exit, type Started, within } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import { killTagged, signal } from '../../twin/tagged-processes.js';
import type { RunnerContext, SuiteEnding } from '../runner.js';
import { faultOf } from './failure.js';
import {
  type HostEvent,
  type HostRequest,
  mailboxFiles,
  mailboxVariable,
  packageVariable,
  pollMs,
  type RetainedState,
  type Served,
} from './protocol.cjs';

export interface HostRecipe {
  /** The runner's name, for messages. */
  readonly title: string;
  readonly command: string;
  readonly realm: 'server' | 'runner';
  /** The command preloads the project's code, so the host cannot be started ahead, before the mutant is on. */
  readonly preloads?: boolean;
  readonly packageDir?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** A folder in which the runner keeps what it has compiled. */
  readonly cacheDir?: string;
}

export interface Listener {
  handle(event: HostEvent): void;
  /** No more journeys need run. */
  isSatisfied(): boolean;
  /** What is running will not end by itself. */
  isStuck(): boolean;
}

export type Ending = 'done' | 'stale' | 'stuck' | 'died' | 'unsupported';

const teardownMs = 30_000;
const recoveryMs = 2000;

export class Host {
  retained: RetainedState = 'nothing';
  #ending: Served['ending'];
  readonly #mailbox: string;
  readonly #events: number;
  readonly #process: Started;
  #readUpTo = 0;
  #exit: Exit | undefined;

  constructor(
    private readonly context: RunnerContext,
    private readonly recipe: HostRecipe,
  ) {
    this.#mailbox = mkdtempSync(join(context.scratch, 'mailbox-'));
    this.#events = openSync(join(this.#mailbox, mailboxFiles.events), 'a+');
    this.#write('acknowledged', '0');
    const env = { ...recipe.env, [mailboxVariable]: this.#mailbox, [packageVariable]: recipe.packageDir };
    this.#process = context.processes.start({ command: recipe.command, cwd: context.dir, env, realm: recipe.realm });
    this.#process.child.stdin?.end();
    this.#process.exited.then((exit) => {
      this.#exit = exit;
    });
  }

  get isFit(): boolean {
    return !this.#exit && this.retained !== 'leftovers';
  }

  /** How it ended, and the last of what it printed. */
  get exitSummary(): { readonly cause: string; readonly output: string; readonly clean: boolean } {
    const how = this.#exit ? describeExit(this.#exit) : 'stopped answering';
    return { cause: `${this.recipe.title} ${how}`, output: this.#process.tail(), clean: this.#exit?.code === 0 };
  }

  async serve(request: HostRequest, listener: Listener): Promise<Ending> {
    rmSync(join(this.#mailbox, mailboxFiles.stop), { force: true });
    this.#write('request', JSON.stringify(request));
    this.#write('go');
    let worker: number | undefined;
    for (; ; await pause(pollMs)) {
      const exited = this.#exit !== undefined;
      const events = this.#take();
      for (const event of events) {
        if (event.kind === 'open' || event.kind === 'close') worker = event.kind === 'open' ? event.pid : undefined;
        if (event.kind === 'stale') return this.#discard('stale');
        if (event.kind === 'done') return this.#endRequest(event);
        listener.handle(event);
        if (event.kind === 'unsupported') return this.#discard('unsupported');
      }
      if (events.length > 0 && listener.isSatisfied()) this.#write('stop');
      if (events.some((event) => 'problem' in event)) this.#write('acknowledged', String(this.#readUpTo));
      if (exited) return this.#discard('died');
      if (listener.isStuck()) return this.#interrupt(worker);
    }
  }

  /** Lets the runner end by itself, if the suite could still fail in that, and reads its exit status. */
  async finish(signal: AbortSignal): Promise<SuiteEnding> {
    if (!this.#ending || this.#exit) return { changedTwin: false };
    signal.addEventListener('abort', () => this.#process.stop());
    this.#write('leave', 'finish');
    this.#exit = await this.#process.exited;
    const changedTwin = this.#ending === 'teardown';
    const { cause, output, clean } = this.exitSummary;
    if (clean) return { changedTwin };
    const reported = this.#take().find((event) => event.kind === 'fault')?.problem;
    const problem = reported ?? { message: `${cause}.\n${lastLines(output)}`.trim(), stack: output };
    return { changedTwin, failure: faultOf(problem, this.context.dir) };
  }

  /** Lets the suite's global teardown run, if it is still due. */
  async close(): Promise<void> {
    if (this.retained !== 'nothing' && !this.#exit) {
      this.#write('leave');
      await within(teardownMs, this.#process.exited);
    }
    await this.#process.stop();
    closeSync(this.#events);
    rmSync(this.#mailbox, { recursive: true, force: true });
  }

  async #endRequest({ retained, ending, strays }: Extract<HostEvent, { kind: 'done' }>): Promise<'done'> {
    this.retained = retained;
    this.#ending = ending;
    await killTagged(strays);
    return 'done';
  }

  /** Ends a test that is stuck. If it runs in a worker process, only that is killed, and the host can be used again. */
  async #interrupt(worker: number | undefined): Promise<'stuck'> {
    if (worker === undefined) return this.#discard('stuck');
    this.#write('stop');
    signal(worker, 'SIGKILL');
    for (const began = performance.now(); !this.#exit && performance.now() - began < recoveryMs; await pause(pollMs)) {
      const done = this.#take().find((event) => event.kind === 'done');
      if (done) return this.#endRequest(done).then(() => 'stuck');
    }
    return this.#discard('stuck');
  }

  async #discard<Why extends Ending>(why: Why): Promise<Why> {
    await this.#process.stop();
    this.#exit ??= await this.#process.exited;
    return why;
  }

  #take(): HostEvent[] {
    const bytes = Buffer.allocUnsafe(fstatSync(this.#events).size - this.#readUpTo);
    const length = bytes.length > 0 ? readSync(this.#events, bytes, 0, bytes.length, this.#readUpTo) : 0;
    const whole = bytes.subarray(0, length).lastIndexOf('\n') + 1;
    this.#readUpTo += whole;
    const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  #write(name: keyof typeof mailboxFiles, text = ''): void {
    writeFileSync(join(this.#mailbox, mailboxFiles[name]), text);
  }
}
