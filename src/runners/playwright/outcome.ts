// Reads how a test ended.
import { relative } from 'node:path';
import type { Failure, Step } from '../../trials/journey.js';
import { isInfrastructure } from '../infrastructure.js';
import { cutShort, type JourneyRun } from '../runner.js';
import { errorText } from './lead.js';
import type { TestEnd } from './protocol.cjs';
import type { Test } from './suite.js';

export function runOf(test: Test, end: TestEnd, tries: number, dir: string): JourneyRun {
  const run = { journey: test.journey, ms: end.ms, tries, waits: end.waits, overtaken: end.overtakenAt !== undefined };
  if (end.status === 'skipped') return { ...run, status: 'skipped' };
  if (end.status === end.expectedStatus && !end.browserLost) return { ...run, status: 'passed' };
  const silent = end.status === 'passed' ? 'Expected to fail, but passed.' : cutShort;
  const message = end.errors.slice(0, 2).map(errorText).join('\n') || silent;
  const failure = { how: howOf(end, message), message, step: end.failedStep ?? stepFromStack(end, dir) };
  return { ...run, status: end.browserLost || isInfrastructure(message) ? 'infrastructure' : 'failed', failure };
}

/** A test that runs out of time while it looks for an element has found something missing, and nothing hangs. */
function howOf({ status }: TestEnd, message: string): Failure['how'] {
  if (/(Target|Page) crashed/.test(message)) return 'crash';
  const outOfTime =
    status === 'timedOut' || /^(?:TimeoutError: )?(?:page\.goto|apiRequestContext\.\w+): .*time/i.test(message);
  return outOfTime && !/waiting for (?:locator|getBy)/.test(message) ? 'hang' : 'assertion';
}

function stepFromStack({ errors }: TestEnd, dir: string): Step | undefined {
  const frames = [...(errors[0]?.stack ?? '').matchAll(/^\s+at .*?(?:file:\/\/)?(\/[^()]+):(\d+):\d+\)?$/gm)];
  const [, file, line] = frames.find(([, path = '']) => path.startsWith(dir) && !path.includes('node_modules')) ?? [];
  return file ? { title: 'an error', place: { file: relative(dir, file), line: Number(line) } } : undefined;
}
