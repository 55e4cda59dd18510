// A host's end of the protocol: it waits for requests, and sends events.
import path = require('node:path');
import timers = require('node:timers');

import { channelFiles, workerVariable } from '../../probe/events.cjs';
import { currentLink, type Link } from '../../probe/link.cjs';
import {
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeSync,
} from '../../probe/real-disk.cjs';
import {
  claimsVariable,
  type HostEvent,
  type HostRequest,
  mailboxFiles,
  mailboxVariable,
  pollMs,
  type Served,
} from './protocol.cjs';

// Taken now, before an app or a test can replace them with fakes.
const { setTimeout } = timers;
const { parse, stringify } = JSON;
const { reallyExit } = process as unknown as { reallyExit(status: number): never };

const folder = process.env[mailboxVariable] as string;
const at = (name: keyof typeof mailboxFiles): string => path.join(folder, mailboxFiles[name]);
const events = openSync(at('events'), 'a');

export const link = currentLink() as Link;
/** Marks the processes that journeys start, so that they can be ended after each request. */
export const strayMark = `${process.env.WAYLAY_PROCESS}stray/`;
/** Present if other hosts run the suite beside this one: its number among them, from 0. */
export const workerNumber = process.env[workerVariable] ? Number(process.env[workerVariable]) : undefined;
const claims = process.env[claimsVariable];

export function send(what: HostEvent): void {
  writeSync(events, `${stringify(what)}\n`);
}

export function currentRequest(): HostRequest {
  return parse(readFileSync(at('request'), 'utf8'));
}

/** Whether this host is the one to run something. One that follows a crashed host finds that one's claims its own. */
export function claim(id: string): boolean {
  if (!claims) return true;
  try {
    symlinkSync(String(workerNumber), path.join(claims, id));
    return true;
  } catch {
    return readlinkSync(path.join(claims, id)) === String(workerNumber);
  }
}

export function isStopped(): boolean {
  return existsSync(at('stop'));
}

/** The host was told to end because the suite is over, and its exit status counts. */
export function isFinishing(): boolean {
  return readFileSync(at('leave'), 'utf8') === 'finish';
}

function blockUntil(ready: () => boolean): void {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  while (!ready()) Atomics.wait(cell, 0, 0, pollMs);
}

/** Blocks until the session has read every event, and so has decided whether to stop. */
export function awaitAcknowledgement(): void {
  const { size } = fstatSync(events);
  blockUntil(() => isStopped() || Number(readFileSync(at('acknowledged'), 'utf8')) >= size);
}

/** A host is started ahead of need. It must run none of the project's code until the mutant is on. */
export function awaitFirstRequest(): void {
  blockUntil(() => existsSync(at('go')));
  if (portsHaveMoved()) leaveAsStale();
}

function portsHaveMoved(): boolean {
  return readFileSync(path.join(link.dir, channelFiles.settings), 'utf8') !== stringify(link.settings);
}

export function leaveAsStale(): never {
  send({ kind: 'stale' });
  return reallyExit.call(process, 0);
}

/** Ends this host, and asks that each trial run `node ...args`, the runner's own command, instead. */
export function handOver(cause: string, args: readonly string[]): never {
  send({ kind: 'unsupported', cause, command: [process.execPath, ...process.execArgv, ...args] });
  return reallyExit.call(process, 0);
}

/** Resolves when the session wants the host to tear down and end. */
export async function serveRequests(serve: (request: HostRequest) => Promise<Served>): Promise<void> {
  while (!existsSync(at('leave'))) {
    if (!existsSync(at('go'))) {
      await new Promise((resolve) => setTimeout(resolve, pollMs));
      continue;
    }
    rmSync(at('go'));
    if (portsHaveMoved()) leaveAsStale();
    send({ kind: 'done', ...(await serve(currentRequest())), strays: strayMark });
  }
}

/** Keeps a preload out of the processes that journeys fork, which would inherit it through `execArgv`. */
export function forgetPreload(file: string): void {
  const index = process.execArgv.indexOf(file);
  if (index > 0) process.execArgv.splice(index - 1, 2);
}
