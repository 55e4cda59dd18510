// The operators that break a journey, and not the app. Only an audit uses them.
import type { Operator } from '../src/syntax/operator.js';
import { deleteAssertion } from './delete-assertion.js';
import { dropStep } from './drop-step.js';
import { earlyWait } from './early-wait.js';
import { skipJourney } from './skip-journey.js';
import { weakenMatcher } from './weaken-matcher.js';

export const suiteOperators: readonly Operator[] = [deleteAssertion, weakenMatcher, earlyWait, dropStep, skipJourney];
