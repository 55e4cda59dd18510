// Runs inside a Playwright worker. It marks each journey on the channel, and keeps the worker alive past a failure.
import childProcess = require('node:child_process');
import timers = require('node:timers');

import { currentLink, type Link } from '../../probe/link.cjs';
import { lostBrowsers, openContexts } from '../../probe/playwright-library.cjs';
import { endWithPages } from '../../probe/recording/browser.cjs';
import { beginRecording, endRecording, recordedJourney } from '../../probe/recording/journey.cjs';
import { tagOwnWork } from '../../probe/worker-tags.cjs';
import { wrap } from '../../probe/wrap.cjs';
// Loaded before Playwright, which would start Babel in each worker to compile it if waylay lies outside node_modules.
import './in-config.cjs';
import type { Done, Location, TestEnd, WorkerSettings } from './protocol.cjs';
import { type StepEvent, Steps } from './worker-steps.cjs';

interface Worker {
  _isStopped: boolean;
  _fatalErrors: unknown[];
  _currentTest: {
    file: string;
    expectedStatus: string;
    status: string;
    errors: unknown[];
    _isFailure(): boolean;
    _interrupt(): void;
  };
  _fixtureRunner: { instanceForId: Map<string, { registration: { scope: string; fn: unknown; location: Location } }> };
  _activeSuites: Map<{ _hooks: { type: string }[] }, unknown>;
}

const { setImmediate } = timers;
const link = currentLink() as Link;
const startingEnv = { ...process.env };
let tagAs: ReturnType<typeof tagOwnWork>;
let settings: WorkerSettings;
let lastWorker: Worker | undefined;
let steps: Steps | undefined;
let failed = false;
let failedInAfterAll = false;
let holdsAppCode = false;
/** The processes that journeys have started. A shell that put a command in the background is never taken out. */
const helpers = new Set<childProcess.ChildProcess>();
let shared = { fixtures: 0, suites: new Set<object>() };

/** Worker-scoped fixtures of the project's own. Playwright's hold nothing of the twin. */
function projectFixtures(worker: Worker): number {
  return [...worker._fixtureRunner.instanceForId.values()].filter(
    ({ registration: { scope, fn, location } }) =>
      scope === 'worker' && typeof fn === 'function' && !/node_modules[\\/]playwright[\\/]lib|^</.test(location.file),
  ).length;
}

/** Says that the journey's set-up was for others too, if it ran a `beforeAll` hook or made a worker-scoped fixture. */
function shareSetUp(worker: Worker): void {
  const hooked = [...worker._activeSuites.keys()].filter((suite) =>
    suite._hooks.some(({ type }) => type === 'beforeAll'),
  );
  const fixtures = projectFixtures(worker);
  if (fixtures > shared.fixtures) link.emit({ kind: 'share', with: 'suite' });
  else if (hooked.some((suite) => !shared.suites.has(suite))) link.emit({ kind: 'share', with: 'file' });
  shared = { fixtures, suites: new Set(hooked) };
}

/** Playwright counts a failure of an `afterAll` hook as one of the last test. */
function watchAfterAll(worker: Worker): void {
  wrap(worker, '_runAfterAllHooksForSuite', (proceed, args) => {
    const { errors } = worker._currentTest;
    const hadFailed = errors.length > 0;
    return (proceed(...args) as Promise<unknown>).finally(() => {
      failedInAfterAll ||= !hadFailed && errors.length > 0;
    });
  });
}

/** A recording ends with the test's own code, before its hooks and fixtures take the pages away. */
function record(test: Worker['_currentTest'], journey: string): void {
  beginRecording(journey, test.file);
  if (!recordedJourney()) return;
  for (const name of ['_runAsStep', '_runAsStage']) {
    wrap(test, name, (proceed, args) => {
      const ending = (args[0] as StepEvent).title === 'After Hooks' ? endWithPages() : undefined;
      return ending ? ending.then(() => proceed(...args)) : proceed(...args);
    });
  }
}

function configure(given: WorkerSettings): void {
  settings = given;
  tagAs(given.tag);
}

function beginTest(worker: Worker, testId: string): void {
  const test = worker._currentTest;
  if (!lastWorker) watchAfterAll(worker);
  lastWorker = worker;
  const journey = settings.journeys[testId] as string;
  // Playwright would now replace the worker and its browser. Here the rest of the group is skipped instead.
  if (failed) test.expectedStatus = 'skipped';
  if (!process.env.WAYLAY_TRACE) test._isFailure = () => false;
  link.emit({ kind: 'enter', scope: journey });
  record(test, journey);
  // Credit this journey with earlier hits in browser contexts that are still open.
  for (const hits of openContexts.values()) for (const hit of hits.values()) link.emit(hit);
  const repeatTimeout = settings.repeatTimeout?.journey === journey ? settings.repeatTimeout : undefined;
  steps = new Steps(link, settings.dir, repeatTimeout && { ...repeatTimeout, giveUp: () => test._interrupt() });
}

function endTest(end: TestEnd): void {
  endRecording();
  link.emit({ kind: 'leave', scope: settings.journeys[end.testId] as string });
  failed ||= end.status !== 'skipped' && end.status !== end.expectedStatus;
  Object.assign(end, steps?.finish(end.errors), { browserLost: lostBrowsers.size > 0, failedInAfterAll });
  failedInAfterAll = false;
  steps = undefined;
}

function endGroup(worker: Worker, done: Done): void {
  const changed = Object.entries(process.env).filter(([name, value]) => startingEnv[name] !== value);
  Object.assign(done, {
    stopped: worker._isStopped || lostBrowsers.size > 0,
    holdsState: holdsAppCode || helpers.size > 0 || projectFixtures(worker) > 0 || openContexts.size > 0,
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
    if (method === 'stepBegin') steps?.begin(params as StepEvent);
    if (method === 'stepEnd' && steps?.end(params as StepEvent) === 'Before Hooks') shareSetUp(worker);
    if (method === 'testEnd') endTest(params as TestEnd);
    if (method === 'done') endGroup(worker, params as Done);
    const isDetail = /^(?:step|attach|std)/.test(String(method));
    return (!isDetail || settings?.sendsEverything) && proceed(method, params);
  });
}

/** Playwright would report these as it stopped the worker. This one stays, so waylay asks for them. */
function sendStrayErrors(): void {
  const params = { fatalErrors: lastWorker?._fatalErrors ?? [] };
  process.send?.({ method: '__dispatch__', params: { method: 'strayErrors', params } });
}

// Threads and processes that a journey starts inherit this file's `--require`, and are not workers.
if (process.env.WAYLAY_WORKER) {
  delete process.env.WAYLAY_WORKER;
  process.execArgv = [];
  tagAs = tagOwnWork(link);
  wrap(link, 'emit', (proceed, [event]) => {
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
  // A `message` listener would start the flow of messages before Playwright listens, and it would miss the first.
  wrap(process, 'emit', (proceed, args) => {
    const message = args[0] === 'message' ? (args[1] as { method?: string }) : undefined;
    if (message?.method === '__init__') watchWorker();
    if (message?.method === 'waylay') configure(message as WorkerSettings);
    if (message?.method === 'waylay-check') setImmediate(sendStrayErrors);
    return proceed(...args);
  });
}
