// Runs inside Cucumber's own command. Cucumber loads the support code and the features, and this then runs the
// scenarios as often as asked, between its `BeforeAll` and `AfterAll` hooks.
import path = require('node:path');
import timers = require('node:timers');

import { wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, forgetPreload, serveRequests } from '../hosted/mailbox.cjs';
import { exitOnceIdle } from '../hosted/open-handles.cjs';
import { type HostRequest, packageVariable, type Served } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { factsOf, runScenario, type Scenario, type Worker } from './scenario.cjs';

const { setImmediate } = timers;
const load = (file: string) => require(path.join(process.env[packageVariable] as string, 'lib', file));
let forceExit = false;
/** The last request, if Cucumber would then wait until nothing is left open. */
let lingering: HostRequest | undefined;

async function serve(request: HostRequest, scenarios: readonly Scenario[], worker: Worker): Promise<Served> {
  const reporter = new TestReporter<Scenario>(request);
  const all = scenarios.map((scenario) => ({ scenario, facts: factsOf(scenario, request.dir) }));
  const files = [...new Set(all.map(({ facts }) => facts.file))].map((file) => ({ file }));
  let ran = 0;
  for (const source of reporter.choose(files)) {
    if (reporter.stopped) break;
    reporter.open(source, 'process');
    const own = all.filter(({ scenario, facts }) => facts.file === source.file && reporter.declare(scenario, facts));
    reporter.endDeclarations(source);
    for (const { scenario } of own) if (!reporter.stopped) await runScenario(scenario, worker, reporter);
    ran += own.length;
    // A rejection that the last scenario left unhandled is raised on the next turn.
    await new Promise(setImmediate);
    reporter.close();
  }
  // Scenarios that were left out may be the ones that close what the others opened.
  lingering = !forceExit && ran === scenarios.length ? request : undefined;
  const hasTeardown = worker.supportCodeLibrary.afterTestRunHookDefinitions.length > 0;
  return { retained: 'twin', ending: hasTeardown || lingering ? 'teardown' : undefined };
}

/** One scenario at a time and in a fixed order, with nothing written or published. */
wrap(load('api/convert_configuration.js'), 'convertConfiguration', async (proceed, [logger, given, env]) => {
  const flat = given as { forceExit: boolean; order: string };
  forceExit = flat.forceExit;
  const order = flat.order.startsWith('random') ? 'defined' : flat.order;
  const converted = (await proceed(logger, { ...flat, order, parallel: 0, format: [] }, env)) as { formats: object };
  return { ...converted, formats: { ...converted.formats, publish: false } };
});

wrap<{ worker: Worker }>(
  load('runtime/serial/adapter.js').InProcessAdapter.prototype,
  'run',
  async (_, [scenarios], { worker }) => {
    await worker.runBeforeAllHooks();
    await serveRequests((request) => serve(request, scenarios as Scenario[], worker));
    await worker.runAfterAllHooks();
    await exitOnceIdle('cucumber', lingering);
  },
);

forgetPreload(__filename);
load('cli/run.js');
awaitFirstRequest();
