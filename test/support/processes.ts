// Starts a program as a user's shell would, and gathers what it prints.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromiumPath } from '../../bench/setup/browser.mjs';

export interface Options {
  /** Added to the environment. `undefined` unsets a variable. */
  readonly env?: NodeJS.ProcessEnv;
  /** Gives it a process group of its own, for `signalGroup`. */
  readonly detached?: boolean;
}

export interface Finished {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order of arrival. */
  readonly output: string;
}

export interface Running {
  readonly child: ChildProcess;
  readonly finished: Promise<Finished>;
  /** Resolves once the output matches, and rejects if the program ends first. */
  printed(pattern: RegExp): Promise<void>;
  /** Signals a detached program and its children, as a terminal does on Ctrl-C. */
  signalGroup(signal: NodeJS.Signals): void;
}

/** Vitest's and the CI's own variables would change what the program under test does. */
const leaksFromTheTestRun = /^(CI$|GITHUB_|VITEST|TEST$|NODE_ENV$|FORCE_COLOR$|npm_|NODE_EXTRA_CA_CERTS$)/;

/** For a command that installs packages. Other commands go without extra certificates, which slow their start. */
export const online: Options = {
  env: { NODE_EXTRA_CA_CERTS: process.env.CERTS_FOR_INSTALLS ?? process.env.NODE_EXTRA_CA_CERTS },
};

function userEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !leaksFromTheTestRun.test(name));
  return { ...Object.fromEntries(inherited), CHROMIUM_PATH: chromiumPath() };
}

export function start(cwd: string, program: string, args: readonly string[], options: Options = {}): Running {
  const env = { ...userEnvironment(), ...options.env };
  const child = spawn(program, args, { cwd, env, detached: options.detached, stdio: ['ignore', 'pipe', 'pipe'] });
  const text = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      text[stream] += chunk;
      text.output += chunk;
      child.emit('output');
    });
  }
  const finished = once(child, 'close').then(([status]) => ({ status, ...text }));
  const printed = async (pattern: RegExp) => {
    while (!pattern.test(text.output)) {
      const ended = await Promise.race([once(child, 'output').then(() => false), finished]);
      if (ended) throw new Error(`It ended without printing ${pattern}:\n${text.output}`);
    }
  };
  const signalGroup = (signal: NodeJS.Signals) => {
    try {
      if (child.pid) process.kill(-child.pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  };
  return { child, finished, printed, signalGroup };
}

export function shell(cwd: string, command: string, options?: Options): Promise<Finished> {
  return start(cwd, 'sh', ['-c', command], options).finished;
}
