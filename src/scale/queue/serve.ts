// Keeps a worker's twins at work for as long as one run lasts.
import { setTimeout as sleep } from 'node:timers/promises';
import { ExitStatus, WaylayError } from '../../errors.js';
import type { Workspace } from '../../jobs/workspace.js';
import { count } from '../../report/text.js';
import type { Progress } from '../../trials/progress.js';
import { onStage } from '../../trials/stage.js';
import type { Board, Errand } from './board.js';
import { type Seat, takeSeat } from './seat.js';
import { workShift } from './shift.js';

export interface Service extends Workspace {
  readonly board: Board;
  readonly errand: Errand;
  /** The worker's, in the run's output. */
  readonly name: string;
  readonly twins: number;
}

const beatMs = 500;
const mostSeats = 64;

export async function serveRun(service: Service): Promise<void> {
  const { board, errand, name } = service;
  const note = (message: string): void => service.onProgress({ kind: 'note', message });
  const stageOptions = service.stageOptions();
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, ...(stageOptions.signal ? [stageOptions.signal] : [])]);
  const seats = await takeSeats(service, signal);
  let [judged, done] = [0, false];

  async function beat(): Promise<void> {
    for (; !done && (await board.isLive()); await sleep(beatMs)) {
      await board.attend();
      for (const seat of seats) if (!done && !(await seat.renew())) throw lostSeat();
    }
  }
  function onProgress(progress: Progress): void {
    service.onProgress(progress);
    if (progress.kind === 'verdict')
      service.onProgress({ kind: 'phase', message: `Tried ${count(++judged, 'mutant')}` });
  }
  async function onReady(slot: number): Promise<void> {
    service.onProgress({ kind: 'phase', message: 'Trying mutants from the queue' });
    await board.tell(`${name} has joined${errand.shared ? '' : `, with slot ${slot}`}.`);
  }

  if (seats.length === 0) return;
  const beating = beat().finally(() => over.abort());
  beating.catch(() => {});
  try {
    // The end of the run is no reason to cut the suites' teardown short, so the stage heeds only the worker's signal.
    await onStage(stageOptions, async (stage) => {
      const shifts = seats.map(({ slot }) =>
        workShift({ ...service, stage, slot, signal, onProgress, onReady: () => onReady(slot) }),
      );
      await Promise.all(shifts).finally(() => over.abort());
    });
  } finally {
    done = true;
    await beating;
    for (const seat of seats) await seat.leave();
    await board.tidy();
  }
  note(`This worker tried ${count(judged, 'mutant')} for the run.`);
}

/** Waits for the first, and takes as many more as are free. There are none if the run ends first. */
async function takeSeats({ board, errand, twins, onProgress }: Service, signal: AbortSignal): Promise<Seat[]> {
  const seats: Seat[] = [];
  for (let waits = 0; seats.length < twins && !signal.aborted && (await board.isLive()); ) {
    const seat = await takeSeat(board.connection, errand.shared ? 1 : mostSeats);
    if (seat) seats.push(seat);
    else if (seats.length > 0) break;
    else {
      const message = `Waiting for this machine's other worker, since two twins would share ${errand.shared ?? 'a slot'}`;
      if (waits++ === 0) onProgress({ kind: 'phase', message });
      await sleep(beatMs);
    }
  }
  return seats;
}

function lostSeat(): WaylayError {
  const cause = 'This worker was silent for so long that another has taken its slot.';
  return new WaylayError(cause, 'Run fewer twins on this machine.', ExitStatus.untrusted);
}
