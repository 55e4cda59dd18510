// Runs inside a Playwright worker. It marks each journey on the channel, and keeps the worker alive past a failure.
import childProcess = require('node:child_process');

import { currentLink, type Link } from '../../probe/link.cjs';
import { lostBrowsers, openContexts } from '../../probe/playwright-library.cjs';
import { wrap } from '../../probe/wrap.cjs';
import type { Briefing, Done, Location, TestEnd } from './protocol.cjs';
import { hurry, watchForQuiet } from './quiet.cjs';
import { tagAs, watchOwnWork } from './tags.cjs';
import { type StepEvent, Steps } from './worker-steps.cjs';

interface Worker {
  _isStopped: boolean;
  _currentTest: { expectedStatus: string; status: string; _isFailure(): boolean; _interrupt(): void };
  _fixtureRunner: { instanceForId: Map<string, { registration: { scope: string; fn: unknown; location: Location } }> };
  _activeSuites: Map<{ _hooks: { type: string }[] }, unknown>;
}

const link = currentLink() as Link;
const startingEnv = { ...process.env };
let briefing: Briefing;
let steps: Steps | undefined;
let failed = false;
let holdsAppCode = false;
/** The processes that journeys have started. One that put another in the background counts even once it has ended. */
const helpers = new Set<childProcess.ChildProcess>();
let shared = { fixtures: 0, suites: new Set<object>() };

/** Worker-scoped fixtures of the project's own. Playwright's hold nothing of the twin. */
function projectFixtures(worker: Worker): number {
  return [...worker._fixtureRunner.instanceForId.values()].filter(
    ({ registration: { scope, fn, location } }) =>
      scope === 'worker' && typeof fn === 'function' && !/node_modules[\\/]playwright[\\/]lib|^</.test(location.file),
  ).length;
}

/** Set-up that ran within this journey, but on behalf of others too. */
function shareSetUp(worker: Worker): void {
  const hooked = [...worker._activeSuites.keys()].filter((suite) =>
    suite._hooks.some(({ type }) => type === 'beforeAll'),
  );
  const fixtures = projectFixtures(worker);
  if (fixtures > shared.fixtures) link.tell({ kind: 'share', with: 'suite' });
  else if (hooked.some((suite) => !shared.suites.has(suite))) link.tell({ kind: 'share', with: 'file' });
  shared = { fixtures, suites: new Set(hooked) };
}

function brief(given: Briefing): void {
  briefing = given;
  tagAs(given.tag);
  const { hurryExcept } = given;
  hurry(hurryExcept && (() => helpers.size === 0 && (steps?.allowsSkip(hurryExcept) ?? false)));
}

function beginTest(worker: Worker, testId: string): void {
  const test = worker._currentTest;
  const journey = briefing.journeys[testId] as string;
  // Playwright would now replace the worker and its browser. Here the rest of the group is skipped instead.
  if (failed) test.expectedStatus = 'skipped';
  if (!process.env.WAYLAY_RECORD) test._isFailure = () => false;
  link.tell({ kind: 'enter', scope: journey });
  // What ran in a page that is still open has made that page what it is.
  for (const hits of openContexts.values()) for (const hit of hits.values()) link.tell(hit);
  const patience = briefing.patience?.journey === journey ? briefing.patience : undefined;
  steps = new Steps(link, briefing.dir, patience && { ...patience, giveUp: () => test._interrupt() });
}

function endTest(end: TestEnd): void {
  link.tell({ kind: 'leave', scope: briefing.journeys[end.testId] as string });
  failed ||= end.status !== 'skipped' && end.status !== end.expectedStatus;
  Object.assign(end, steps?.finish(end.errors), { browserLost: lostBrowsers.size > 0 });
  steps = undefined;
}

function endGroup(worker: Worker, done: Done): void {
  const changed = Object.entries(process.env).filter(([name, value]) => startingEnv[name] !== value);
  Object.assign(done, {
    stopped: worker._isStopped || lostBrowsers.size > 0,
    remembers: holdsAppCode || helpers.size > 0 || projectFixtures(worker) > 0 || openContexts.size > 0,
    producedEnv: Object.fromEntries(changed.filter(([name]) => !/^TEST_(WORKER|PARALLEL)_INDEX$/.test(name))),
  });
  failed = false;
}

function watchWorker(): void {
  const common = Object.values(require.cache).find(
    (module) => /playwright[\\/]lib[\\/]common/.test(module?.filename ?? '') && module?.exports.ProcessRunner,
  );
  wrap<Worker>(common?.exports.ProcessRunner.prototype, 'dispatchEvent', (proceed, [method, params], worker) => {
    if (method === 'testBegin') beginTest(worker, (params as TestEnd).testId);
    if (method === 'stepBegin') return steps?.begin(params as StepEvent);
    if (method === 'stepEnd') return steps?.end(params as StepEvent) === 'Before Hooks' && shareSetUp(worker);
    if (method === 'testEnd') endTest(params as TestEnd);
    if (method === 'done') endGroup(worker, params as Done);
    return method === 'attach' || method === 'stdOut' || method === 'stdErr' || proceed(method, params);
  });
}

// Threads and processes that a journey starts inherit this file's `--require`, and are not workers.
if (process.env.WAYLAY_WORKER) {
  delete process.env.WAYLAY_WORKER;
  process.execArgv = [];
  watchForQuiet();
  watchOwnWork(link);
  wrap(link, 'tell', (proceed, [event]) => {
    const { kind, realm } = event as { kind: string; realm?: string };
    holdsAppCode ||= realm === 'runner' || kind === 'listen';
    return proceed(event);
  });
  wrap<childProcess.ChildProcess>(childProcess.ChildProcess.prototype, 'spawn', (proceed, [given], child) => {
    const command = (given as { args: string[] }).args.join(' ');
    if (!/--remote-debugging-|-juggler-pipe|--inspector-pipe|ffmpeg/.test(command)) helpers.add(child);
    if (!/[^&>]&(?![&>])/.test(command)) child.once('exit', () => helpers.delete(child));
    return proceed(given);
  });
  // A listener for messages would start their flow before Playwright's own is there to hear the first.
  wrap(process, 'emit', (proceed, args) => {
    const message = args[0] === 'message' ? (args[1] as { method?: string }) : undefined;
    if (message?.method === '__init__') watchWorker();
    if (message?.method === 'waylay') brief(message as Briefing);
    return proceed(...args);
  });
}
