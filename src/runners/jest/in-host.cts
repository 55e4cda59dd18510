// Runs inside Jest's own command. Jest finds its files and runs the global set-up; where it would run the files, they
// are put aside; and this, as its only reporter, then runs them as often as asked before the global teardown.
import Module = require('node:module');
import path = require('node:path');

import type { ChannelEvent } from '../../probe/events.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { awaitFirstOrder, forgetPreload, link, refuse, serveOrders } from '../hosted/desk.cjs';
import { type Holding, type Order, packageVariable, type Source, sourceKey } from '../hosted/protocol.cjs';
import { Scribe } from '../hosted/scribe.cjs';
import { type Environment, follow, type Runtime } from './circus.cjs';

interface JestTest {
  path: string;
  context: { config: { displayName?: { name: string }; rootDir: string; testRunner: string; globalSetup?: string } };
}

interface Result {
  numFailingTests: number;
  testExecError?: unknown;
  failureMessage?: string;
}

interface JestRunner {
  _globalConfig: { globalSetup?: string };
  _context: object;
  on(event: string, listener: (outcome: [JestTest, unknown]) => void): void;
  runTests(tests: JestTest[], watcher: object, options: { serial: true }): Promise<void>;
}

interface TestFile extends Source {
  readonly test: JestTest;
  readonly runner: JestRunner;
}

const found: { test: JestTest; runner: JestRunner }[] = [];
let current: { scribe: Scribe; source: Source } | undefined;
let holdsAppCode = false;

function putFilesAside(prototype: object): void {
  wrap<JestRunner>(prototype, 'runTests', async (proceed, args, runner) => {
    if (current) return proceed(...args);
    return found.push(...(args[0] as JestTest[]).map((test) => ({ test, runner })));
  });
}

function followCircus(module: Module): void {
  const [owner, name] = module.exports.default ? [module.exports, 'default'] : [module, 'exports'];
  wrap(owner, name, (proceed, args) => {
    if (current) follow(args[2] as Environment, args[3] as Runtime, current.scribe, current.source);
    return proceed(...args);
  });
}

/** A test file's modules go when it ends. Only what a global set-up or the config has loaded outlives journeys. */
function tellRealms(): void {
  wrap(link, 'tell', (proceed, [given]) => {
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

async function runFile({ test, runner: theirs, ...source }: TestFile, scribe: Scribe): Promise<void> {
  // A runner of its own has none of Jest's listeners, which would count failures and bail out.
  const Runner = theirs.constructor as new (config: object, context: object) => JestRunner;
  const runner = new Runner({ ...theirs._globalConfig, updateSnapshot: 'none' }, theirs._context);
  runner.on('test-file-failure', ([, error]) => scribe.fault(error));
  runner.on('test-file-success', ([, result]) => {
    const { numFailingTests, testExecError, failureMessage } = result as Result;
    if (testExecError || numFailingTests > 0) scribe.fault(failureMessage ?? testExecError, { summary: true });
  });
  current = { scribe, source };
  scribe.open(source, sourceKey(source));
  await runner.runTests([test], { isInterrupted: () => false }, { serial: true });
  // A rejection that the last test left unhandled is raised on the next turn.
  await new Promise(setImmediate);
  scribe.close();
  current = undefined;
}

const countServers = (): number =>
  process.getActiveResourcesInfo().filter((name) => /Server|Process/.test(name)).length;

async function serve(order: Order): Promise<Holding> {
  const scribe = new Scribe(order);
  const before = countServers();
  for (const file of scribe.choose(filesOf(order.dir))) if (!scribe.stopped) await runFile(file, scribe);
  return countServers() > before ? 'leftovers' : 'twin';
}

class Reporter {
  async onRunComplete(): Promise<void> {
    if (found.length === 0 || found.some(({ test }) => !test.context.config.testRunner.includes('jest-circus'))) {
      refuse(
        'This Jest config has a `runner` or `testRunner` of its own, inside which waylay cannot tell tests apart.',
        'Use --command "npx jest {journey}", with a glob of "journeys" in waylay.config.',
      );
    }
    holdsAppCode ||= found.some(
      ({ test, runner }) => test.context.config.globalSetup ?? runner._globalConfig.globalSetup,
    );
    process.env.WAYLAY_REALM = 'runner';
    await serveOrders(serve);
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
    putFilesAside(module.exports.default.prototype);
  if (/[\\/]jest-circus[\\/](?:build[\\/])?runner\.js$/.test(module.filename)) followCircus(module);
  return result;
});
tellRealms();
warmUp();
awaitFirstOrder();

export = Reporter;
