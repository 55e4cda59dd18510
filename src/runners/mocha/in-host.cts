// Runs inside Mocha's own command. Mocha loads every file once, and this then runs their tests as often as asked.
import fs = require('node:fs');
import path = require('node:path');
import timers = require('node:timers');

import { type Method, wrap } from '../../probe/wrap.cjs';
import { awaitFirstOrder, currentOrder, forgetPreload, link, serveOrders } from '../hosted/desk.cjs';
import { placesIn } from '../hosted/problem.cjs';
import { type Holding, hurriedExitMs, type Order, packageVariable, stayedOpen } from '../hosted/protocol.cjs';
import { Scribe } from '../hosted/scribe.cjs';
import { type Runner, Selection, type Test } from './selection.cjs';

interface Mocha {
  options: { exit?: boolean; delay?: boolean };
  cleanReferencesAfterRun(clean: boolean): void;
  reporter(reporter: unknown): void;
}

const { setTimeout, clearTimeout, setImmediate } = timers;
const { existsSync, writeFileSync } = fs;
const exit = process.exit.bind(process);
/** How long the map waits for a suite that leaves something open. */
const lingerMs = 10_000;

const library = ['mocha.cjs', 'mocha.js'].map((name) => path.join(process.env[packageVariable] as string, 'lib', name));
const Mocha = require(library.find((file) => existsSync(file)) as string);
const lines = new WeakMap<Test, number>();

/** Without `--exit`, a suite is over only when nothing is left open, and an error until then fails it. */
async function drain(scribe: Scribe<Test>): Promise<void> {
  const { wanted, hurried, nth } = scribe.order;
  // The map leaves word for every slot, if the suite stays open with no mutant on.
  const staysOpen = path.join(link.settings.runDir, `mocha-${nth}-stays-open`);
  if (existsSync(staysOpen)) return;
  const limitMs = wanted ? hurried && hurriedExitMs : lingerMs;
  const drained = await new Promise((resolve) => {
    const timer = limitMs ? setTimeout(resolve, limitMs, false).unref() : undefined;
    process.once('beforeExit', () => {
      clearTimeout(timer);
      resolve(true);
    });
  });
  if (drained) return;
  if (wanted) scribe.fault(stayedOpen);
  else writeFileSync(staysOpen, '');
}

async function serve(order: Order, mocha: Mocha, run: Method): Promise<Holding> {
  const scribe = new Scribe<Test>(order);
  const selection = new Selection(scribe, lines);
  mocha.reporter(
    class {
      constructor(runner: Runner) {
        selection.follow(runner);
      }
    },
  );
  const failures = await new Promise(run);
  // The global set-up failed, and Mocha has said why.
  if (!selection.hasBegun) exit(1);
  if (failures) scribe.fault('Mocha counted a failure outside any test.', { summary: true });
  // Tests that were left out may be the ones that close what the files opened.
  const lingers = !mocha.options.exit && selection.isWhole && !failures;
  await new Promise(setImmediate);
  if (lingers) await drain(scribe);
  selection.undo();
  // With `--delay` the files start the run, and they do so only once.
  return mocha.options.delay || (failures && selection.brokeOff) ? 'leftovers' : 'twin';
}

wrap<Mocha>(Mocha.prototype, 'run', (run, _, mocha) => {
  mocha.cleanReferencesAfterRun(false);
  serveOrders((order) => serve(order, mocha, run)).then(() => exit(0));
});

forgetPreload(__filename);
awaitFirstOrder();

const { dir, wanted } = currentOrder();
if (!wanted) {
  wrap<{ file?: string }>(Mocha.Suite.prototype, 'addTest', (proceed, [given]) => {
    const test = given as Test;
    const own = placesIn(new Error().stack ?? '', dir).find(({ file }) => path.join(dir, file) === test.file);
    lines.set(test, own?.line ?? 1);
    return proceed(test);
  });
}
