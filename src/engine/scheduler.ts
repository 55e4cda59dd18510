// Decides how many slots there are, and keeps each of them at work.
import { setTimeout as pause } from 'node:timers/promises';
import { sum } from '../base/collections.js';
import { coreCount, watchIdleCores } from './machine.js';
import type { Pool } from './pool.js';
import { type Load, slotsAtStart, wantsAnotherSlot } from './slot-count.js';

/** Long enough to take in both a journey's work and its waiting. */
const watchMs = 8000;

export class Scheduler {
  /** Present if slots are to be added while the CPU is idle. */
  #growth: { readonly setUpMs: number; addSlot(): void } | undefined;

  constructor(private readonly pool: Pool) {}

  slotsFor(costsMs: readonly number[], setUpMs: number): number {
    return slotsAtStart(loadOf(sum(costsMs), setUpMs), coreCount(), costsMs.length);
  }

  growWhenIdle(setUpMs: number, addSlot: () => void): void {
    this.#growth = { setUpMs, addSlot };
  }

  /** Takes up the items in order, as many at once as there are slots. */
  async each<T>(
    items: readonly T[],
    work: (item: T) => Promise<unknown>,
    goesOn: () => boolean,
    atOnce?: number,
  ): Promise<void> {
    const began = performance.now();
    const takers: Promise<void>[] = [];
    let next = 0;
    const takeTurns = async (): Promise<void> => {
      while (next < items.length && goesOn()) await work(items[next++] as T);
    };
    // The CPU is watched for as long as the slots stay the same, since by chance they may all wait at once.
    let idleCores: (() => number) | undefined;
    for (let isDone = false; !isDone; ) {
      while (takers.length < (atOnce ?? this.pool.size)) takers.push(takeTurns());
      idleCores = this.pool.isSteady ? (idleCores ?? watchIdleCores()) : undefined;
      isDone = await Promise.race([Promise.all(takers).then(() => true), pause(watchMs, false, { ref: false })]);
      if (isDone || !idleCores || !this.pool.isSteady || atOnce || !this.#growth) continue;
      // The first items began together, so they may wait together. Only a whole one shows how much CPU the work needs.
      if (next <= takers.length) continue;
      // The items that are under way count as half done.
      const msPerItem = ((performance.now() - began) * takers.length) / Math.max(1, next - takers.length / 2);
      const load = loadOf(msPerItem * (items.length - next), this.#growth.setUpMs);
      if (wantsAnotherSlot(load, this.pool.size, idleCores())) this.#growth.addSlot();
    }
  }
}

function loadOf(workMs: number, setUpMs: number): Load {
  return { workMs, setUpMs, freeBytes: process.availableMemory() };
}
