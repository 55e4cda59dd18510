// The clock and the timers, taken as the process starts, before a journey can fake them.
export const now = performance.now.bind(performance);
export const { setTimeout: later, clearTimeout: cancel } = globalThis;
