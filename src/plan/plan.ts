// Plans the mutants of a change, in a way that a signal can stop at any moment.
import { Piscina } from 'piscina';
import { WaylayError } from '../base/errors.js';
import type { Plan } from '../model/mutant.js';
import type { Progress } from '../model/progress.js';
import type { Change } from '../project/change.js';
import type { Project } from '../project/project.js';
import type { PlanRequest } from './planner.js';
import type { Reply } from './thread.js';

export interface PlanOptions {
  /** `all` gives every candidate of a line, best first. */
  readonly perLine?: 'one' | 'all';
  /** Settles ties between a line's candidates. */
  readonly seed?: number;
  /** False leaves `PlannedFile.fallbacks` empty, which saves time where no twin will be started. */
  readonly fallbacks?: boolean;
  /** Adds a warning if the change brings suppressions of its own. */
  readonly warnsOfSuppressions?: boolean;
  /** Stops the planning, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** A short plan shows no progress, and a long one does not flood a CI log. */
const FIRST_PROGRESS_MS = 1000;
const PROGRESS_EVERY_MS = 5000;

export async function planChange(project: Project, change: Change, options: PlanOptions = {}): Promise<Plan> {
  const { perLine, seed, fallbacks, warnsOfSuppressions, signal, onProgress } = options;
  const request = { project, change, perLine, seed, fallbacks, warnsOfSuppressions };
  let due = performance.now() + FIRST_PROGRESS_MS;
  const onStep = (message: string): void => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_EVERY_MS;
    onProgress?.({ kind: 'phase', message });
  };
  return signal ? planInThread(request, onStep, signal) : (await import('./planner.js')).makePlan(request, onStep);
}

/** A run may plan again at once, so its thread waits a moment with the parser and the compiler loaded. */
const threads = new WeakMap<AbortSignal, Piscina>();
const IDLE_MS = 500;

/** The parser and the compiler never give way to the event loop, so only ending their thread can stop them. */
async function planInThread(request: PlanRequest, onStep: (step: string) => void, signal: AbortSignal): Promise<Plan> {
  signal.throwIfAborted();
  const filename = new URL('./thread.js', import.meta.url).href;
  const thread =
    threads.get(signal) ?? new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS, execArgv: [] });
  threads.set(signal, thread);
  thread.on('message', onStep);
  try {
    const reply: Reply = await thread.run(request, { signal });
    if ('refusal' in reply) throw new WaylayError(...reply.refusal);
    return reply.plan;
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    thread.off('message', onStep);
  }
}
