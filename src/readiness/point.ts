// One point of a suite's readiness to gate changes.
import { capped } from '../base/text.js';

export interface Finding {
  /** What was not measured never counts as passed. */
  readonly status: 'passed' | 'failed' | 'not measured';
  /** What was measured, or why nothing was. */
  readonly fact: string;
  /** Absent if it passed. */
  readonly next?: string;
}

export interface Point extends Finding {
  readonly title: string;
}

export const passed = (fact: string): Finding => ({ status: 'passed', fact });
export const failed = (fact: string, next: string): Finding => ({ status: 'failed', fact, next });
export const notMeasured = (fact: string, next: string): Finding => ({ status: 'not measured', fact, next });

export function isFinding(value: object): value is Finding {
  return 'status' in value && 'fact' in value;
}

/** The first few, so that the whole stays one page. */
export function some<T>(items: readonly T[], show: (item: T) => string): string {
  return capped(items, 3, show).join(', ');
}
