// One server of a twin: started, waited for and watched.
import { setTimeout as pause } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { isListening, isReady, portOf } from './network.js';
import { describeExit, type Exit, type Processes, type Started } from './processes.js';
import type { Command } from './scripts.js';

/** A regular expression, as JSON can carry it. */
export interface Pattern {
  readonly source: string;
  readonly flags: string;
}

/** A server as a runner or the config describes it. */
export interface ServerSpec {
  readonly command: string;
  /** Absolute, in the copy. */
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  /** It is ready when all of these answer, or, with `portOnly`, accept a connection. */
  readonly urls: readonly string[];
  readonly portOnly?: boolean;
  /** It is ready, too, when its output matches. */
  readonly output?: { readonly stdout?: Pattern; readonly stderr?: Pattern };
  /** Hears of the named groups of that match, as variables for the environment. */
  onCaptured?(variables: Record<string, string>): void;
  /** It starts after the runner's global set-up, and not before. */
  readonly afterSetup?: boolean;
  readonly timeoutMs?: number;
  readonly gently?: { readonly signal: NodeJS.Signals; readonly timeout: number };
}

/** The twin did not come up. With a mutant on, that may be the mutant's doing. */
export class StartFailure extends Error {
  constructor(
    cause: string,
    readonly output: string,
    readonly how: 'crash' | 'hang' = 'crash',
  ) {
    super(output ? `${cause}:\n${lastLines(output)}` : `${cause}.`);
  }
}

export function lastLines(output: string, count = 15): string {
  return output
    .split('\n')
    .filter((line) => line.trim() && !/^\s+at /.test(line))
    .slice(-count)
    .map((line) => `  ${line.slice(0, 300)}`)
    .join('\n');
}

export class Server {
  readonly #process: Started;
  #exit: Exit | undefined;
  #outputMatched = false;

  constructor(
    private readonly spec: ServerSpec,
    start: Command,
    processes: Processes,
  ) {
    this.#process = processes.start(start);
    this.#process.exited.then((exit) => {
      this.#exit = exit;
    });
    for (const stream of ['stdout', 'stderr'] as const) this.#watch(stream);
  }

  #watch(stream: 'stdout' | 'stderr'): void {
    const pattern = this.spec.output?.[stream];
    if (!pattern) return;
    let printed = '';
    this.#process.child[stream]?.on('data', (text: string) => {
      if (this.#outputMatched) return;
      printed += stripVTControlCharacters(text);
      const match = new RegExp(pattern.source, pattern.flags).exec(printed);
      if (!match) return;
      this.#outputMatched = true;
      const groups = Object.entries(match.groups ?? {});
      this.spec.onCaptured?.(Object.fromEntries(groups.map(([name, value]) => [name.toUpperCase(), value])));
    });
  }

  /** `actualPort` follows a port to where it was moved. */
  async ready(actualPort: (port: number) => number): Promise<void> {
    const { urls, output, command, timeoutMs = 0 } = this.spec;
    if (urls.length === 0 && !output?.stdout && !output?.stderr) return;
    // A copy starts with empty caches, so it gets more time than the project allows itself.
    const limitMs = Math.max(60_000, timeoutMs * 2);
    const signal = AbortSignal.timeout(limitMs);
    for (let waited = 0; !signal.aborted; waited++) {
      if (this.#outputMatched) return;
      if (urls.length > 0 && (await this.#answers(actualPort, signal))) return;
      if (this.#exit && (this.#exit.code !== 0 || waited > 100)) {
        throw new StartFailure(`\`${command}\` ${describeExit(this.#exit)} before it was ready`, this.#process.tail());
      }
      await pause(Math.min(15 + waited, 200));
    }
    const late = `\`${command}\` was not ready at ${urls.join(', ')} after ${limitMs / 1000} s`;
    throw new StartFailure(late, this.#process.tail(), 'hang');
  }

  async #answers(actualPort: (port: number) => number, signal: AbortSignal): Promise<boolean> {
    for (const url of this.spec.urls) {
      const answer = this.spec.portOnly
        ? isListening(actualPort(portOf(url)))
        : isReady(new URL(url), actualPort, signal);
      if (!(await answer)) return false;
    }
    return true;
  }

  /** What happened to it, if it is no longer serving. A command that left a daemon behind still is. */
  async crash(actualPort: (port: number) => number): Promise<string | undefined> {
    const { urls, command } = this.spec;
    const open = await Promise.all(urls.map((url) => isListening(actualPort(portOf(url)))));
    if (!open.includes(false) && !this.#exit?.signal && !this.#exit?.code) return undefined;
    return `\`${command}\` ${this.#exit ? describeExit(this.#exit) : 'stopped listening'}:\n${lastLines(this.#process.tail(), 8)}`;
  }

  stop(): Promise<void> {
    return this.#process.stop(this.spec.gently);
  }
}
