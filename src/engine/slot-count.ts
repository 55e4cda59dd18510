// How many slots are worth having, where the user has not said.

export interface Load {
  /** What is left to do, as the time that one slot would take for it. */
  readonly workMs: number;
  /** About how long another slot would take to be ready. */
  readonly setUpMs: number;
  readonly freeBytes: number;
}

const bytesPerSlot = 1.5 * 1024 ** 3;
/** With more, waylay's own process takes over 500 MB, and the twins may use up the connections of a shared database server. */
const mostSlots = 6;
/** A slot that mostly waits needs less than a core. */
const idleCoresPerSlot = 0.45;

/** Of a mutant that takes less than this, the usual timeout of 5 s is a third or more. */
const waitsMuchBelowMs = 15_000;

/** Each must have enough work to pay for its own build. */
function slotsPaidFor({ workMs, setUpMs }: Load): number {
  return Math.min(mostSlots, Math.floor(workMs / (2 * setUpMs + 2000)));
}

/** Where waiting is much of the work, there is a slot to spare, which uses the core of one that waits. */
export function slotsAtStart(load: Load, cores: number, mutants: number): number {
  const forCores = Math.floor(cores) + (load.workMs / mutants < waitsMuchBelowMs ? 1 : 0);
  return Math.max(1, Math.min(forCores, Math.floor(load.freeBytes / bytesPerSlot) + 1, slotsPaidFor(load)));
}

/** A journey that fails mostly sits out a timeout first. That costs no CPU, so another slot can use the time. */
export function wantsAnotherSlot(load: Load, slots: number, idleCores: number): boolean {
  return idleCores >= idleCoresPerSlot && load.freeBytes >= bytesPerSlot && slots < slotsPaidFor(load);
}
