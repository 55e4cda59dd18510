// A session's end of the protocol: one process of the project's runner, which serves one order after another.
import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describeExit, type Exit, type Started, within } from '../../twin/processes.js';
import { signal, sweep } from '../../twin/sweep.js';
import type { RunnerContext } from '../runner.js';
import { deskFiles, deskVariable, type Holding, type Note, type Order, packageVariable, pollMs } from './protocol.cjs';

export interface HostRecipe {
  /** For people. */
  readonly title: string;
  readonly command: string;
  readonly realm: 'server' | 'runner';
  /** Code of the project's runs as the process starts, so it must not start before the mutant is on. */
  readonly preloads?: boolean;
  readonly packageDir?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** A folder in which the runner keeps what it has compiled. */
  readonly cacheDir?: string;
}

export interface Listener {
  hear(note: Note): void;
  /** No more journeys need run. */
  isSatisfied(): boolean;
  /** What is running will not end by itself. */
  isStuck(): boolean;
}

export type Ending = 'done' | 'stale' | 'stuck' | 'died';

const teardownMs = 30_000;
const recoveryMs = 2000;

export class Host {
  holding: Holding = 'nothing';
  readonly #desk: string;
  readonly #notes: number;
  readonly #process: Started;
  #readUpTo = 0;
  #exit: Exit | undefined;

  constructor(
    context: RunnerContext,
    private readonly recipe: HostRecipe,
  ) {
    this.#desk = mkdtempSync(join(context.scratch, 'desk-'));
    this.#notes = openSync(join(this.#desk, deskFiles.notes), 'a+');
    this.#write('heard', '0');
    const env = { ...recipe.env, [deskVariable]: this.#desk, [packageVariable]: recipe.packageDir };
    this.#process = context.processes.start({ command: recipe.command, cwd: context.dir, env, realm: recipe.realm });
    this.#process.child.stdin?.end();
    this.#process.exited.then((exit) => {
      this.#exit = exit;
    });
  }

  get isFit(): boolean {
    return !this.#exit && this.holding !== 'leftovers';
  }

  /** How it ended, and the last of what it printed. */
  get obituary(): { readonly cause: string; readonly output: string; readonly clean: boolean } {
    const how = this.#exit ? describeExit(this.#exit) : 'stopped answering';
    return { cause: `${this.recipe.title} ${how}`, output: this.#process.tail(), clean: this.#exit?.code === 0 };
  }

  async serve(order: Order, listener: Listener): Promise<Ending> {
    rmSync(join(this.#desk, deskFiles.stop), { force: true });
    this.#write('order', JSON.stringify(order));
    this.#write('go');
    let worker: number | undefined;
    for (; ; await pause(pollMs)) {
      const exited = this.#exit !== undefined;
      const notes = this.#take();
      for (const note of notes) {
        if (note.kind === 'open' || note.kind === 'close') worker = note.kind === 'open' ? note.pid : undefined;
        if (note.kind === 'stale') return this.#discard('stale');
        if (note.kind === 'done') return this.#finish(note);
        listener.hear(note);
      }
      if (notes.length > 0 && listener.isSatisfied()) this.#write('stop');
      if (notes.some((note) => 'problem' in note)) this.#write('heard', String(this.#readUpTo));
      if (exited) return this.#discard('died');
      if (listener.isStuck()) return this.#interrupt(worker);
    }
  }

  /** Lets the suite's global teardown run, if there is one to run. */
  async close(): Promise<void> {
    if (this.holding !== 'nothing' && !this.#exit) {
      this.#write('leave');
      await within(teardownMs, this.#process.exited);
    }
    await this.#process.stop();
    closeSync(this.#notes);
    rmSync(this.#desk, { recursive: true, force: true });
  }

  async #finish({ holding, strays }: Extract<Note, { kind: 'done' }>): Promise<'done'> {
    this.holding = holding;
    await sweep(strays);
    return 'done';
  }

  /** Where the tests run in a process of their own, the host may lose only that, and stay warm. */
  async #interrupt(worker: number | undefined): Promise<'stuck'> {
    if (worker === undefined) return this.#discard('stuck');
    this.#write('stop');
    signal(worker, 'SIGKILL');
    for (const began = performance.now(); !this.#exit && performance.now() - began < recoveryMs; await pause(pollMs)) {
      const done = this.#take().find((note) => note.kind === 'done');
      if (done) return this.#finish(done).then(() => 'stuck');
    }
    return this.#discard('stuck');
  }

  async #discard<Why extends Ending>(why: Why): Promise<Why> {
    await this.#process.stop();
    this.#exit ??= await this.#process.exited;
    return why;
  }

  #take(): Note[] {
    const bytes = Buffer.allocUnsafe(fstatSync(this.#notes).size - this.#readUpTo);
    const length = bytes.length > 0 ? readSync(this.#notes, bytes, 0, bytes.length, this.#readUpTo) : 0;
    const whole = bytes.subarray(0, length).lastIndexOf('\n') + 1;
    this.#readUpTo += whole;
    const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  #write(name: keyof typeof deskFiles, text = ''): void {
    writeFileSync(join(this.#desk, deskFiles[name]), text);
  }
}
