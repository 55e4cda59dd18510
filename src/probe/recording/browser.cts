// Reads the pages between the calls that a journey makes of the Playwright library.
import hooks = require('node:async_hooks');

import type { BrowserContext } from 'playwright-core';
import { wrap } from '../wrap.cjs';
import { recordMode } from './control.cjs';
import type { PageState } from './events.cjs';
import { endRecording, type RecordedJourney, recordedJourney } from './journey.cjs';
import { Pages } from './pages.cjs';
import { type Call, callOf } from './playwright-calls.cjs';

const pages = new Pages();
/** Set within the calls by which the pages are read. */
const isReading = new hooks.AsyncLocalStorage<true>();
/** Runs calls without showing them as steps. Undefined until the process has a context to record. */
let unlisted: (<T>(calls: () => Promise<T>) => Promise<T>) | undefined;
/** The journey's calls wait for this, and so keep their order. */
let reading: Promise<unknown> | undefined;
let callsUnderWay = 0;
let hasJustActed = false;
let within: NonNullable<PageState['within']> = { actions: 0 };

export function recordContext(context: BrowserContext, runUnlisted: NonNullable<typeof unlisted>): void {
  if (!recordMode()) return;
  unlisted = runUnlisted;
  pages.watch(context);
}

/** Every call of the library goes through its connection. */
export function recordCalls(connection: object): void {
  wrap(connection, 'sendMessageToServer', (proceed, args) => {
    const journey = recordedJourney();
    if ((!journey && !reading) || isReading.getStore()) return proceed(...args);
    const [{ _type: type }, method, params] = args as [{ _type: string }, string, Record<string, unknown>];
    const call = callOf(type, method, params);
    if (!call) return proceed(...args);
    // A call beside another, as in `Promise.all` or in the handler of a route, is part of the same step.
    if (journey && callsUnderWay === 0) hold(prepare(journey, call, journey.newLine()));
    callsUnderWay++;
    return Promise.resolve(reading)
      .then(() => proceed(...args))
      .finally(() => callsUnderWay--);
  });
}

/** Reads the pages as the journey leaves them, and ends its recording. Undefined if there is nothing to wait for. */
export function endWithPages(): Promise<unknown> | undefined {
  const journey = recordedJourney();
  if (!journey || !unlisted) return void endRecording();
  within = { actions: 0 };
  const finish = async (): Promise<void> => {
    await report(journey, true);
    if (recordedJourney() === journey) endRecording();
  };
  hold(finish());
  return reading;
}

function hold(work: Promise<void>): void {
  const all = Promise.all([reading, work]).finally(() => {
    if (reading === all) reading = undefined;
  });
  reading = all;
}

/** Nothing is awaited before an assertion, since it may be about a state that soon passes. */
async function prepare(journey: RecordedJourney, call: Call, line: number | undefined): Promise<void> {
  const mayWait = journey.mode === 'patient' && call.acts;
  if (line) {
    // Right after an action the page is still changing. The assertion that follows will wait for it.
    const isDue = call.acts || !hasJustActed;
    // A large page is slow to read. One that is still loading, or was only given the focus, can wait for the next line.
    const canWait =
      !mayWait &&
      !call.leaves &&
      !call.closes &&
      (pages.isBusy || (hasJustActed && /^focus/.test(within.action ?? '')));
    if (isDue && !canWait) await report(journey, mayWait);
    journey.beginStep(line);
    within = { actions: 0 };
  } else if (call.closes) await report(journey, true);
  else if (within.actions > 0 && (mayWait || call.leaves)) await report(journey, mayWait, within);
  if (call.acts) within = { actions: within.actions + 1, action: call.title };
  hasJustActed = call.acts;
  if (call.acts && !call.closes) journey.emit({ what: 'action', title: call.title });
}

async function report(journey: RecordedJourney, atRest: boolean, within?: PageState['within']): Promise<void> {
  const read = (): Promise<PageState[]> => (atRest ? pages.readAtRest(journey) : pages.read(journey));
  // Whatever goes wrong here is no failure of the journey's.
  const states = await isReading.run(true, () => unlisted?.(read).catch(() => undefined));
  if (states?.length) journey.emit({ what: 'pages', pages: states.map((state) => ({ ...state, within })) });
}
