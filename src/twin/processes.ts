// Starts the processes of one twin, each in a group of its own, and ends them with all that they started.
import { type ChildProcess, spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { killChildrenFirst, killTagged, signal, tagVariable } from './tagged-processes.js';

export interface Launch {
  /** A shell command, or a program and its arguments. */
  readonly command: string | readonly [string, ...string[]];
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  /** `runner` for a process that runs journeys, and so holds app code no longer than they last. */
  readonly realm?: 'server' | 'runner';
  /** Opens Node's message channel to the process. */
  readonly ipc?: boolean;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface Started {
  readonly child: ChildProcess;
  /** The environment that it was started with. */
  readonly env: NodeJS.ProcessEnv;
  /** Settles when the process itself has ended and its messages have arrived. It never rejects. */
  readonly exited: Promise<Exit>;
  /** The end of its output, without colours or secrets. */
  tail(): string;
  /** Ends it, and all that it started, at once or after `gently` has had its time. */
  stop(gently?: { readonly signal: NodeJS.Signals; readonly timeout: number }): Promise<void>;
}

const tailLength = 16 * 1024;

export class Processes {
  #count = 0;

  constructor(
    private readonly tag: string,
    private readonly environment: (extra: NodeJS.ProcessEnv) => NodeJS.ProcessEnv,
    private readonly blankSecrets: (text: string) => string = String,
    /** Puts the slot's own stores into a shell command. */
    private readonly ownCommand: (command: string) => string = String,
  ) {}

  start({ command, cwd, env = {}, realm = 'server', ipc = false }: Launch): Started {
    const tag = `${this.tag}${this.#count++}/`;
    const [program, ...args] = typeof command === 'string' ? ['/bin/sh', '-c', this.ownCommand(command)] : command;
    const given = { ...this.environment(env), [tagVariable]: tag, WAYLAY_REALM: realm };
    const child = spawn(program as string, args, {
      cwd,
      env: given,
      detached: true,
      // Standard input stays open, since some dev servers end when theirs does.
      stdio: ['pipe', 'pipe', 'pipe', ...(ipc ? ['ipc' as const] : [])],
    });

    let output = '';
    const keep = (text: string): void => {
      output = (output + text).slice(-tailLength);
    };
    for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', keep);

    const exited = new Promise<Exit>((resolve) => {
      child.on('error', (error) => {
        keep(error.message);
        if (child.pid === undefined) resolve({ code: 127, signal: null });
      });
      child.once('close', (code, signal) => resolve({ code, signal }));
      // A grandchild can hold the pipes open for ever.
      child.once('exit', (code, signal) => setTimeout(resolve, 100, { code, signal }));
    });

    const signalGroup = (name: NodeJS.Signals): void => {
      if (child.pid !== undefined) signal(-child.pid, name);
    };
    let stopped: Promise<void> | undefined;
    async function stop(gently: Parameters<Started['stop']>[0]): Promise<void> {
      if (gently) {
        signalGroup(gently.signal);
        await within(gently.timeout, exited);
      }
      if (realm === 'server') await killChildrenFirst(tag);
      // Tagged processes are listed first: a child with no tag can be found only while its parent lives.
      const killed = killTagged(tag);
      signalGroup('SIGKILL');
      await Promise.all([killed, exited]);
    }
    return {
      child,
      env: given,
      exited,
      tail: () => this.blankSecrets(stripVTControlCharacters(output).trim()),
      stop: (gently) => (stopped ??= stop(gently)),
    };
  }

  /** Ends every process that this has started. */
  stopAll(): Promise<void> {
    return killTagged(this.tag);
  }
}

/** The promise's value, or undefined if it takes longer than `ms`. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ms, undefined);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `ended with status ${code}`;
}
