// For runners that end only when nothing is left open. A mutant that leaves a timer or a socket behind hangs those.
import path = require('node:path');
import timers = require('node:timers');

import { existsSync, writeFileSync } from '../../probe/real-disk.cjs';
import { isFinishing, link, send } from './mailbox.cjs';
import { type HostRequest, repeatExitMs, stayedOpen } from './protocol.cjs';

// Taken now, before an app or a test can replace them with fakes.
const { setTimeout, clearTimeout } = timers;
const exit = process.exit.bind(process);

/** How long the map waits for a suite that leaves something open. */
const mapExitMs = 10_000;

/**
 * Waits until the process has nothing left to do. `always` means that the suite stays open with no mutant on too, so
 * that this shows nothing. A first trial waits for as long as the slot lets it.
 */
export async function awaitIdle(runner: string, request: HostRequest): Promise<'idle' | 'open' | 'always'> {
  const { wanted, repeated, nth } = request;
  // The map leaves this file for every slot to find.
  const alwaysOpen = path.join(link.settings.runDir, `${runner}-${nth}-stays-open`);
  if (existsSync(alwaysOpen)) return 'always';
  const limitMs = wanted ? repeated && repeatExitMs : mapExitMs;
  const isIdle = await new Promise((resolve) => {
    const timer = limitMs ? setTimeout(resolve, limitMs, false).unref() : undefined;
    process.once('beforeExit', () => {
      clearTimeout(timer);
      resolve(true);
    });
  });
  if (isIdle) return 'idle';
  if (wanted) return 'open';
  writeFileSync(alwaysOpen, '');
  return 'always';
}

/** Ends a host after its teardown. `lingering` is its last request, if the runner would now wait to be idle. */
export async function exitOnceIdle(runner: string, lingering: HostRequest | undefined): Promise<never> {
  if (!lingering || !isFinishing() || (await awaitIdle(runner, lingering)) !== 'open') return exit(0);
  send({ kind: 'fault', problem: { message: stayedOpen }, summary: false });
  return exit(1);
}
