// A host's end of the protocol: it waits for orders, and leaves notes.
import fs = require('node:fs');
import path = require('node:path');
import timers = require('node:timers');

import { channelFiles } from '../../probe/events.cjs';
import { currentLink, type Link } from '../../probe/link.cjs';
import { deskFiles, deskVariable, type Holding, type Note, type Order, pollMs } from './protocol.cjs';

// Taken now, before an app or a test can replace them with fakes.
const { existsSync, fstatSync, openSync, readFileSync, rmSync, writeSync } = fs;
const { setTimeout } = timers;
const { parse, stringify } = JSON;
const { reallyExit } = process as unknown as { reallyExit(status: number): never };

const folder = process.env[deskVariable] as string;
const at = (name: keyof typeof deskFiles): string => path.join(folder, deskFiles[name]);
const notes = openSync(at('notes'), 'a');

export const link = currentLink() as Link;
/** The mark of processes that journeys start and need not outlive an order. */
export const strayMark = `${process.env.WAYLAY_PROCESS}stray/`;

export function note(what: Note): void {
  writeSync(notes, `${stringify(what)}\n`);
}

export function currentOrder(): Order {
  return parse(readFileSync(at('order'), 'utf8'));
}

export function isStopped(): boolean {
  return existsSync(at('stop'));
}

function blockUntil(ready: () => boolean): void {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  while (!ready()) Atomics.wait(cell, 0, 0, pollMs);
}

/** Blocks until the session has read every note, and so has decided whether to stop. */
export function awaitHearing(): void {
  const { size } = fstatSync(notes);
  blockUntil(() => isStopped() || Number(readFileSync(at('heard'), 'utf8')) >= size);
}

/** A host is started ahead of need. It must run none of the project's code until the mutant is on. */
export function awaitFirstOrder(): void {
  blockUntil(() => existsSync(at('go')));
  if (portsHaveMoved()) leaveAsStale();
}

function portsHaveMoved(): boolean {
  return readFileSync(path.join(link.dir, channelFiles.settings), 'utf8') !== stringify(link.settings);
}

export function leaveAsStale(): never {
  note({ kind: 'stale' });
  return reallyExit.call(process, 0);
}

export function refuse(cause: string, remedy: string): never {
  note({ kind: 'refusal', cause, remedy });
  return reallyExit.call(process, 1);
}

/** Resolves when the session wants the host to tear down and end. */
export async function serveOrders(serve: (order: Order) => Promise<Holding>): Promise<void> {
  while (!existsSync(at('leave'))) {
    if (!existsSync(at('go'))) {
      await new Promise((resolve) => setTimeout(resolve, pollMs));
      continue;
    }
    rmSync(at('go'));
    if (portsHaveMoved()) leaveAsStale();
    note({ kind: 'done', holding: await serve(currentOrder()), strays: strayMark });
  }
}

/** Processes that journeys fork inherit `execArgv`, and are no part of the runner. */
export function forgetPreload(file: string): void {
  const index = process.execArgv.indexOf(file);
  if (index > 0) process.execArgv.splice(index - 1, 2);
}
