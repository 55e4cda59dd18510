// Runs first in each Node process of a test script. In a runner's process it reports the call, and the runner never starts.
import childProcess = require('node:child_process');
import fs = require('node:fs');
import path = require('node:path');
import threads = require('node:worker_threads');

import { wrap } from '../../probe/wrap.cjs';
import { isNodeTest, type ReportedCall, runnerCalledBy } from './runner-call.cjs';

/** Within the stand-in's folder. */
export const standInFiles = {
  /** Programs that come first on the script's PATH. */
  bin: 'bin',
  /** What `node --test` runs in place of the tests. */
  nodeTest: 'node-test.cjs',
  /** One line of JSON for each call. */
  calls: 'calls',
  /** Once this exists, the script has been held at its last call, and the stand-in leaves new processes alone. */
  held: 'held',
  /** Lets the call of the process with this id end with status 0. */
  release: (pid: number): string => `release-${pid}`,
};

export function standIn(folder: string, nodeOptions: readonly string[]): void {
  if (!threads.isMainThread || fs.existsSync(path.join(folder, standInFiles.held))) return;
  const call = callOfThisProcess(path.join(folder, standInFiles.nodeTest));
  if (call) report(folder, call);
  else followChildren(path.join(folder, standInFiles.bin), nodeOptions);
}

function callOfThisProcess(nodeTest: string): ReportedCall | undefined {
  const [, program = '', ...args] = process.argv;
  const common = { program, cwd: process.cwd(), env: process.env };
  if (program === nodeTest) return { ...common, runner: 'node', nodeFlags: [], args: args.slice(1) };
  const runner = runnerCalledBy(program, args);
  if (runner === 'node') return { ...common, runner, nodeFlags: [], args: ['--import', 'tsx', ...args] };
  return runner && { ...common, runner, nodeFlags: process.execArgv, args };
}

function report(folder: string, call: ReportedCall): never {
  fs.appendFileSync(path.join(folder, standInFiles.calls), `${JSON.stringify({ ...call, pid: process.pid })}\n`);
  const sleep = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  while (!fs.existsSync(path.join(folder, standInFiles.release(process.pid))))
    sleep(fs.existsSync(path.join(folder, standInFiles.held)) ? Number.POSITIVE_INFINITY : 10);
  process.exit(0);
}

/** A wrapper may start Node by its full path, or with a PATH or NODE_OPTIONS of its own. */
function followChildren(bin: string, nodeOptions: readonly string[]): void {
  function carry(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const { PATH = '', NODE_OPTIONS = '' } = env;
    return {
      ...env,
      PATH: [bin, ...PATH.split(path.delimiter).filter((folder) => folder !== bin)].join(path.delimiter),
      NODE_OPTIONS: [...nodeOptions.filter((option) => !NODE_OPTIONS.includes(option)), NODE_OPTIONS].join(' ').trim(),
    };
  }
  const programFor = (file: unknown, args: unknown): unknown =>
    file === process.execPath && Array.isArray(args) && isNodeTest(args) ? path.join(bin, 'node') : file;

  wrap(childProcess.ChildProcess.prototype, 'spawn', (proceed, [given]) => {
    const options = given as { file: unknown; args: string[]; envPairs?: string[] };
    const env = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2)));
    options.envPairs = Object.entries(carry(env)).map(([name, value]) => `${name}=${value}`);
    options.file = programFor(options.file, options.args.slice(1));
    return proceed(options);
  });
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    wrap(childProcess, name, (proceed, [file, ...rest]) => {
      const args = rest.filter(Array.isArray);
      const options = rest.find((arg) => arg && !Array.isArray(arg)) as { env?: NodeJS.ProcessEnv } | undefined;
      return proceed(programFor(file, args[0]), ...args, { ...options, env: carry(options?.env ?? process.env) });
    });
  }
  process.getBuiltinModule('node:module').syncBuiltinESMExports();
}
