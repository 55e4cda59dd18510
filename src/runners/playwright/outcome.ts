// Reads how a test ended.
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Failure, Step } from '../../model/journey.js';
import { isInfrastructure } from '../infrastructure.js';
import { cutShort, type JourneyRun } from '../runner.js';
import type { TestEnd, TestError } from './protocol.cjs';
import type { Test } from './suite.js';

export function errorText({ message, value }: TestError): string {
  return stripVTControlCharacters(message ?? value ?? 'Unknown error');
}

export function wentWrong({ status }: JourneyRun): boolean {
  return status !== 'passed' && status !== 'skipped';
}

/** An error outside any test. */
export function faultOf(error: TestError, dir: string): Failure {
  return { how: 'assertion', message: errorText(error), step: stepFromStack(error, dir) };
}

export function runOf(test: Test, end: TestEnd, tries: number, dir: string): JourneyRun {
  const run = { journey: test.journey, ms: end.ms, tries, waits: end.waits };
  if (end.status === 'skipped') return { ...run, status: 'skipped' };
  if (end.status === end.expectedStatus && !end.browserLost) return { ...run, status: 'passed' };
  const silent = end.status === 'passed' ? 'Expected to fail, but passed.' : cutShort;
  const message = end.errors.slice(0, 2).map(errorText).join('\n') || silent;
  const failure = { how: howOf(end, message), message, step: end.failedStep ?? stepFromStack(end.errors[0], dir) };
  const status = end.browserLost || isInfrastructure(message) ? 'infrastructure' : 'failed';
  return { ...run, status, failure, failedAfterwards: end.failedInAfterAll };
}

/** A test that times out while it looks for an element has found the element missing. That is no hang. */
function howOf({ status }: TestEnd, message: string): Failure['how'] {
  if (/(Target|Page) crashed/.test(message)) return 'crash';
  const outOfTime =
    status === 'timedOut' || /^(?:TimeoutError: )?(?:page\.goto|apiRequestContext\.\w+): .*time/i.test(message);
  return outOfTime && !/waiting for (?:locator|getBy)/.test(message) ? 'hang' : 'assertion';
}

function stepFromStack(error: TestError | undefined, dir: string): Step | undefined {
  const frames = [...(error?.stack ?? '').matchAll(/^\s+at .*?(?:file:\/\/)?(\/[^()]+):(\d+):\d+\)?$/gm)];
  const [, file, line] = frames.find(([, path = '']) => path.startsWith(dir) && !path.includes('node_modules')) ?? [];
  return file ? { title: 'an error', place: { file: relative(dir, file), line: Number(line) } } : undefined;
}
