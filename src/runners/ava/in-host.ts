// AVA's own command, which reads the config and finds the files. Where it would run them once, this runs them as asked.
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Method, wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, serveRequests, strayMark } from '../hosted/mailbox.cjs';
import { type HostRequest, packageVariable, type Served, sourceKey } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { problemIn, type StateChange } from './state-change.cjs';

interface RunStatus {
  on(event: 'stateChange', listener: (change: StateChange) => void): void;
  suggestExitCode(circumstances: object): number;
}

interface Api {
  options: { require: unknown[]; environmentVariables: object; providers?: { main: object }[] };
  on(event: 'run', listener: (plan: { files: string[]; status: RunStatus }) => void): void;
  clearListeners(): void;
}

const load = (path: string) => import(pathToFileURL(join(process.env[packageVariable] as string, path)).href);
const outsideTests =
  /^(?:uncaught-|unhandled-|internal-|missing-|shared-worker-error|process-exit|worker-failed|timeout)/;

function adapt({ options }: Api): void {
  Object.assign(options, {
    require: [[fileURLToPath(new URL('in-worker.cjs', import.meta.url))], ...options.require],
    environmentVariables: { ...options.environmentVariables, WAYLAY_REALM: 'runner', WAYLAY_PROCESS: strayMark },
    // The cache would put the files that failed last time first.
    cacheEnabled: false,
    failFast: false,
    parallelRuns: null,
  });
  // The TypeScript provider compiles the project for each run, and here each file is a run.
  for (const { main } of options.providers ?? []) {
    let compiled: unknown;
    wrap(main, 'compile', (proceed, args) => (compiled ??= proceed(...args)));
  }
}

/** AVA announces the files of a run, and ends the run if none is left in that list. */
async function listFiles(api: Api, run: Method, given: object): Promise<string[]> {
  const found: string[] = [];
  api.clearListeners();
  api.on('run', ({ files }) => found.push(...files.splice(0)));
  await run(given);
  return found;
}

async function runFile(api: Api, run: () => unknown, reporter: TestReporter): Promise<void> {
  const errors: StateChange[] = [];
  api.clearListeners();
  api.on('run', ({ status }) => status.on('stateChange', (one) => outsideTests.test(one.type) && errors.push(one)));
  const status = (await run()) as RunStatus;
  if (status.suggestExitCode({}) !== 0) reporter.fault(problemIn(errors), { summary: true, crash: true });
}

async function serveAll(run: Method, [given]: unknown[], api: Api): Promise<never> {
  adapt(api);
  const paths = await listFiles(api, run, given as object);

  async function serve(request: HostRequest): Promise<Served> {
    const reporter = new TestReporter(request);
    const files = reporter.choose(paths.map((path) => ({ path, file: relative(request.dir, path) })));
    // AVA's shared workers live in its main process, so its files cannot be split between several.
    for (const { file, path } of reporter.inTurn(files, 1)) {
      reporter.open({ file }, sourceKey({ file }));
      await runFile(api, () => run({ ...(given as object), files: [path] }), reporter);
      reporter.close();
    }
    return { retained: 'twin' };
  }

  await serveRequests(serve);
  return process.exit(0);
}

wrap((await load('lib/api.js')).default.prototype, 'run', serveAll);
const { default: runCommand } = await load('lib/cli.js');
awaitFirstRequest();
await runCommand();
