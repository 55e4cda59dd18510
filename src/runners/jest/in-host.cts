// Runs inside Jest's own command. Jest finds the test files and runs the global set-up. This takes the files as Jest is
// about to run them. Then, as Jest's only reporter, it runs them as often as asked before the global teardown.
import Module = require('node:module');
import path = require('node:path');

import type { ChannelEvent } from '../../probe/events.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, forgetPreload, link, serveRequests, workerNumber } from '../hosted/mailbox.cjs';
import { type HostRequest, packageVariable, type Served, type Source, sourceKey } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { type Environment, follow, type Runtime } from './circus.cjs';
import { adaptConfig } from './config.cjs';
import { ending, watchExit } from './ending.cjs';

interface GlobalHooks {
  globalSetup?: string;
  globalTeardown?: string;
}

interface JestTest {
  path: string;
  context: { config: { displayName?: { name: string }; rootDir: string; testRunner: string } & GlobalHooks };
}

interface Result {
  numFailingTests: number;
  testExecError?: unknown;
  failureMessage?: string;
  testResults: unknown[];
  leaks: boolean;
  snapshot: { uncheckedKeys: string[] };
}

interface JestRunner {
  _globalConfig: GlobalHooks & { forceExit: boolean; maxWorkers: number };
  _context: object;
  on(event: string, listener: (outcome: [JestTest, unknown]) => void): void;
  runTests(tests: JestTest[], watcher: object, ...rest: unknown[]): Promise<void>;
}

interface TestFile extends Source {
  readonly test: JestTest;
  readonly runner: JestRunner;
}

const found: { test: JestTest; runner: JestRunner }[] = [];
let current: { reporter: TestReporter; source: Source } | undefined;
let holdsAppCode = false;
/** Jest itself would run the tests in its own process, where what they leave open or log too late fails the run. */
let inBand = false;

const has = (hook: keyof GlobalHooks): boolean =>
  found.some(({ test, runner }) => test.context.config[hook] ?? runner._globalConfig[hook]);

function interceptFiles(prototype: object): void {
  wrap<JestRunner>(prototype, 'runTests', async (proceed, args, runner) => {
    if (current) return proceed(...args);
    inBand = (args.at(-1) as { serial: boolean }).serial;
    return found.push(...(args[0] as JestTest[]).map((test) => ({ test, runner })));
  });
}

function followCircus(module: Module): void {
  const [owner, name] = module.exports.default ? [module.exports, 'default'] : [module, 'exports'];
  wrap(owner, name, (proceed, args) => {
    if (current) follow(args[2] as Environment, args[3] as Runtime, current.reporter, current.source);
    return proceed(...args);
  });
}

/** A test file's modules go when it ends. Only what a global set-up or the config has loaded outlives journeys. */
function correctRealms(): void {
  wrap(link, 'emit', (proceed, [given]) => {
    const event = given as ChannelEvent;
    holdsAppCode ||= event.kind === 'load' && !current;
    if (!current || event.kind !== 'hit' || event.realm !== 'server') return proceed(event);
    if (holdsAppCode) proceed(event);
    return proceed({ ...event, realm: 'runner' });
  });
}

function filesOf(dir: string): TestFile[] {
  const several = new Set(found.map(({ test }) => test.context.config)).size > 1;
  return found.map(({ test, runner }) => {
    const { displayName, rootDir } = test.context.config;
    const project = displayName?.name ?? (several ? path.relative(dir, rootDir) : '');
    return { test, runner, file: path.relative(dir, test.path), project: project || undefined };
  });
}

async function runFile({ test, runner: theirs, ...source }: TestFile, reporter: TestReporter): Promise<void> {
  // A new runner has none of Jest's listeners, which would count failures and bail out.
  const Runner = theirs.constructor as new (config: object, context: object) => JestRunner;
  const runner = new Runner({ ...theirs._globalConfig, updateSnapshot: 'none' }, theirs._context);
  // Journeys keep their data apart by this number.
  runner.on('test-file-start', () => Object.assign(process.env, { JEST_WORKER_ID: String((workerNumber ?? 0) + 1) }));
  runner.on('test-file-failure', ([, error]) => reporter.fault(error));
  runner.on('test-file-success', ([, result]) => {
    const { numFailingTests, testExecError, failureMessage, snapshot, testResults, leaks } = result as Result;
    if (!reporter.isPartial) ending.obsolete.push(...snapshot.uncheckedKeys);
    if (testExecError || numFailingTests > 0) reporter.fault(failureMessage ?? testExecError, { summary: true });
    // Jest's scheduler, which this takes the place of, fails a file for these.
    else if (testResults.length === 0) reporter.fault('Your test suite must contain at least one test.');
    else if (leaks) reporter.fault('Your test suite is leaking memory.');
  });
  current = { reporter, source };
  reporter.open(source, sourceKey(source));
  // Jest 27 takes three callbacks before the options.
  const callbacks = Array.from({ length: runner.runTests.length - 3 });
  await runner.runTests([test], { isInterrupted: () => false }, ...callbacks, { serial: true });
  // A rejection that the last test left unhandled is raised on the next turn.
  await new Promise(setImmediate);
  reporter.close();
  current = undefined;
}

const countServers = (): number =>
  process.getActiveResourcesInfo().filter((name) => /Server|Process/.test(name)).length;

async function serve(request: HostRequest): Promise<Served> {
  const reporter = new TestReporter(request);
  const before = countServers();
  ending.obsolete = [];
  const hasHooks = has('globalSetup') || has('globalTeardown');
  const workers = inBand || hasHooks || holdsAppCode ? 1 : (found[0]?.runner._globalConfig.maxWorkers ?? 1);
  for (const file of reporter.inTurn(reporter.choose(filesOf(request.dir)), workers)) await runFile(file, reporter);
  const lingers = inBand && !found[0]?.runner._globalConfig.forceExit && !reporter.isPartial;
  ending.lingering = lingers ? request : undefined;
  const mayFail = has('globalTeardown') || lingers || ending.obsolete.length > 0;
  const retained = countServers() > before ? 'leftovers' : 'twin';
  return mayFail ? { retained, ending: hasHooks ? 'teardown' : 'exit' } : { retained };
}

class Reporter {
  async onRunComplete(): Promise<void> {
    holdsAppCode ||= has('globalSetup');
    process.env.WAYLAY_REALM = 'runner';
    await serveRequests(serve);
  }
}

/** Jest loads its parts as it comes to need them. A spare host has the time to do that now. */
function warmUp(): void {
  let from = path.join(process.env[packageVariable] as string, 'package.json');
  for (const name of ['jest-cli', '@jest/core', 'jest-runner', 'jest-runtime', '@jest/transform', '@babel/core']) {
    const load = Module.createRequire(from);
    from = load.resolve(name);
    load(name);
  }
}

forgetPreload(__filename);
wrap<Module>(Module.prototype, 'load', (proceed, args, module) => {
  const result = proceed(...args);
  if (/[\\/]jest-runner[\\/]build[\\/]index\.js$/.test(module.filename))
    interceptFiles(module.exports.default.prototype);
  if (/[\\/]@jest[\\/]core[\\/]build[\\/](?:index|jest)\.js$/.test(module.filename)) watchExit(module);
  if (/[\\/]jest-config[\\/]build[\\/]index\.js$/.test(module.filename)) adaptConfig(module, __filename);
  if (/[\\/]jest-circus[\\/](?:build[\\/])?runner\.js$/.test(module.filename)) followCircus(module);
  return result;
});
correctRealms();
warmUp();
awaitFirstRequest();

export = Reporter;
