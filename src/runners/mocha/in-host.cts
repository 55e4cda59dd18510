// Runs inside Mocha's own command. Mocha loads every file once, and this then runs their tests as often as asked.
import fs = require('node:fs');
import path = require('node:path');
import timers = require('node:timers');

import { type Method, wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, currentRequest, forgetPreload, handOver, serveRequests } from '../hosted/mailbox.cjs';
import { awaitIdle, exitOnceIdle } from '../hosted/open-handles.cjs';
import { fileMayFailRun, ownReporter } from '../hosted/own-reporters.cjs';
import { type HostRequest, packageVariable, type Served, stayedOpen } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { type Runner, Selection, type Test } from './selection.cjs';
import { watchLines } from './test-lines.cjs';

interface Mocha {
  options: { exit?: boolean; delay?: boolean };
  suite: object;
  hasGlobalTeardownFixtures(): boolean;
  cleanReferencesAfterRun(clean: boolean): void;
  reporter(reporter: unknown): void;
}

const { setImmediate } = timers;
const exit = process.exit.bind(process);

const library = ['mocha.cjs', 'mocha.js'].map((name) => path.join(process.env[packageVariable] as string, 'lib', name));
const Mocha = require(library.find((file) => fs.existsSync(file)) as string);
/** Mocha gives this to the global set-up as `this`, so the teardown must get the same. */
let firstRunner: Runner | undefined;
/** The last request, if Mocha would then wait until nothing is left open. */
let lingering: HostRequest | undefined;

async function serve(request: HostRequest, mocha: Mocha, run: Method): Promise<Served> {
  const reporter = new TestReporter<Test>(request);
  const selection = new Selection(reporter, lines);
  mocha.reporter(
    class {
      constructor(runner: Runner) {
        firstRunner ??= runner;
        selection.follow(runner);
      }
    },
  );
  Object.assign(mocha.options, { enableGlobalSetup: !firstRunner, enableGlobalTeardown: false });
  const failures = await new Promise(run);
  // The global set-up failed, and Mocha has said why.
  if (!selection.hasBegun) exit(1);
  if (failures) reporter.fault('Mocha counted a failure outside any test.', { summary: true });
  // Tests that were left out may be the ones that close what the files opened.
  lingering = !mocha.options.exit && selection.isWhole && !failures ? request : undefined;
  const ending = mocha.hasGlobalTeardownFixtures() ? 'teardown' : undefined;
  await new Promise(setImmediate);
  // Without `--exit`, Mocha ends only when nothing is left open, and an error until then fails the run.
  if (lingering && !ending && (await awaitIdle('mocha', request)) === 'open') reporter.fault(stayedOpen);
  selection.undo();
  // With `--delay` the files start the run, and they do so only once.
  return { retained: mocha.options.delay || (failures && selection.brokeOff) ? 'leftovers' : 'twin', ending };
}

/** Has Mocha run no test, and then its global teardown. */
async function tearDown(mocha: Mocha, run: Method): Promise<never> {
  if (!mocha.hasGlobalTeardownFixtures()) exit(0);
  Object.assign(mocha.suite, { tests: [], suites: [] });
  Object.assign(mocha.options, { enableGlobalSetup: false, enableGlobalTeardown: true, delay: false, failZero: false });
  wrap(mocha, 'runGlobalTeardown', (proceed) => proceed(firstRunner));
  mocha.reporter(class {});
  if (await new Promise(run)) exit(1);
  return exitOnceIdle('mocha', lingering);
}

// Mocha names its reporter before it loads any test file.
wrap(Mocha.prototype, 'reporter', (proceed, [given]) => {
  const args = process.argv
    .slice(1)
    .filter((word, index, all) => !word.endsWith(__filename) && all[index + 1] !== __filename);
  if (fileMayFailRun(given)) handOver(ownReporter, args);
  return proceed(typeof given === 'string' ? 'dot' : given);
});

wrap<Mocha>(Mocha.prototype, 'run', (run, _, mocha) => {
  mocha.cleanReferencesAfterRun(false);
  serveRequests((request) => serve(request, mocha, run)).then(() => tearDown(mocha, run));
});

forgetPreload(__filename);
awaitFirstRequest();

const lines = watchLines(Mocha, currentRequest());
