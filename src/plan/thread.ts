// The thread in which a plan is made.
import { parentPort } from 'node:worker_threads';
import { WaylayError } from '../base/errors.js';
import type { Plan } from '../model/mutant.js';
import { makePlan, type PlanRequest } from './planner.js';

/** An error loses its class on the way out of a thread, so an expected one travels as a value. */
export type Reply = { readonly plan: Plan } | { readonly refusal: ConstructorParameters<typeof WaylayError> };

export default async function perform(request: PlanRequest): Promise<Reply> {
  try {
    return { plan: await makePlan(request, (step) => parentPort?.postMessage(step)) };
  } catch (error) {
    if (error instanceof WaylayError) return { refusal: [error.message, error.remedy, error.exitStatus] };
    throw error;
  }
}
