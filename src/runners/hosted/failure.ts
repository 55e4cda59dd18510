// Turns a problem that a host reports into the failure of a journey.
import type { Failure } from '../../model/journey.js';
import { isInfrastructure, wasEndedFromOutside } from '../infrastructure.js';
import { cutShort, type SuiteJourney } from '../runner.js';
import { placesIn } from './problem.cjs';
import { type Problem, stayedOpen } from './protocol.cjs';

const timeout =
  /^(?:Test|Hook) timed out in \d|^(?:thrown: ")?Exceeded timeout of \d|^Timeout of \d+ms exceeded|^test timed out after \d|^Timed out while running tests|^Test timeout exceeded|^function timed out, ensure|^Promise resolution is still pending/;

/** The runner's own command would call this a success, though no journey has passed. It proves nothing either way. */
export const cleanExit: Problem = { message: 'The process ended with status 0 before the journey did.', crash: true };

export function statusOf({ message, crash }: Problem): 'failed' | 'infrastructure' {
  const provesNothing = message === cleanExit.message || (crash && wasEndedFromOutside(message));
  return provesNothing || isInfrastructure(message) ? 'infrastructure' : 'failed';
}

/** A failure after the last journey. */
export function faultOf({ message, stack = '' }: Problem, dir: string): Failure {
  const [place] = placesIn(stack, dir);
  return { how: message === stayedOpen ? 'hang' : 'assertion', message, step: place && { title: 'a check', place } };
}

/** A journey that ran out of time has no failing line, so the step is the journey itself. */
export function failureOf({ message, stack = '', crash }: Problem, { file, line }: SuiteJourney, dir: string): Failure {
  if (message === cutShort || message === stayedOpen || timeout.test(message)) {
    return { how: 'hang', message, step: { title: 'the journey', place: { file, line } } };
  }
  const places = placesIn(stack, dir);
  const place = places.find((one) => one.file === file) ?? places[0];
  return { how: crash ? 'crash' : 'assertion', message, step: place && { title: 'a check', place } };
}
