// Keeps a worker's slots at work for as long as one run lasts.
import { setTimeout as sleep } from 'node:timers/promises';
import { ExitStatus, WaylayError } from '../../base/errors.js';
import { count } from '../../base/text.js';
import { withEngine } from '../../engine/engine.js';
import { instrumentFiles } from '../../engine/instrument.js';
import type { Session } from '../../session/session.js';
import { judgeFromQueue } from './judge-from-queue.js';
import type { RunKeys, RunSpec } from './run-keys.js';
import { leaseSlot, type SlotLease } from './slot-lease.js';

export interface ServedRun {
  readonly keys: RunKeys;
  readonly spec: RunSpec;
  /** The worker's name in the run's output. */
  readonly name: string;
  readonly mostSlots: number;
}

const heartbeatMs = 500;
const mostSlotsOnMachine = 64;

export async function serveRun(session: Session, run: ServedRun): Promise<void> {
  const { keys, spec, name } = run;
  const { onProgress } = session;
  const context = session.engineContext();
  const leases = await leaseSlots(session, run);
  if (leases.length === 0) return;
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, session.signal]);

  async function keepAlive(): Promise<void> {
    for (; !over.signal.aborted && (await keys.isLive()); await sleep(heartbeatMs)) {
      await keys.reportWorker();
      for (const lease of leases) if (!over.signal.aborted && !(await lease.renew())) throw lostLease();
    }
  }

  async function onReady(): Promise<void> {
    onProgress({ kind: 'phase', message: 'Trying mutants from the queue' });
    for (const { slot } of leases) await keys.addNote(`${name} has joined${spec.shared ? '' : `, with slot ${slot}`}.`);
  }

  const alive = keepAlive().finally(() => over.abort());
  alive.catch(() => {});
  try {
    const instrumented = await instrumentFiles(spec.planned, session);
    const leased = { slots: leases.map(({ slot }) => slot), ports: spec.ports };
    // The end of the run is no reason to cut the suites' teardown short, so the engine heeds only the worker's signal.
    const judged = await withEngine(
      context,
      { instrumented, leased, exact: spec.choices.exact, killers: spec.killers, explains: true },
      (engine) => judgeFromQueue(engine, { keys, spec, slots: leases.length, signal, onReady }),
    );
    onProgress({ kind: 'note', message: `This worker tried ${count(judged, 'mutant')} for the run.` });
  } finally {
    over.abort();
    await alive;
    for (const lease of leases) await lease.release();
    await keys.removeIfOver();
  }
}

/** Waits for the first, and takes as many more as are free. There are none if the run ends first. */
async function leaseSlots({ signal, onProgress }: Session, { keys, spec, mostSlots }: ServedRun): Promise<SlotLease[]> {
  const leases: SlotLease[] = [];
  for (let waits = 0; leases.length < mostSlots && !signal.aborted && (await keys.isLive()); ) {
    const lease = await leaseSlot(keys.connection, spec.shared ? 1 : mostSlotsOnMachine);
    if (lease) leases.push(lease);
    else if (leases.length > 0) break;
    else {
      const message = `Waiting for this machine's other worker, since two twins would share ${spec.shared ?? 'a slot'}`;
      if (waits++ === 0) onProgress({ kind: 'phase', message });
      await sleep(heartbeatMs);
    }
  }
  return leases;
}

function lostLease(): WaylayError {
  const cause = 'This worker was silent for so long that another has taken its slot.';
  return new WaylayError(cause, 'Run fewer twins on this machine.', ExitStatus.untrusted);
}
