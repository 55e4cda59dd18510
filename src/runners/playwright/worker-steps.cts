// Follows the steps of one test, inside the worker.
import path = require('node:path');

import type { Link } from '../../probe/link.cjs';
import { cancel, later, now } from '../../probe/real-clock.cjs';
import type { Location, TestEnd } from './protocol.cjs';

export interface StepEvent {
  readonly stepId: string;
  readonly title: string;
  readonly subtitle?: string;
  readonly category: string;
  readonly location?: Location;
  readonly error?: { readonly message?: string };
}

interface OpenStep {
  readonly title: string;
  readonly place?: Location;
  readonly category: string;
  readonly began: number;
  readonly timer?: NodeJS.Timeout;
}

export class Steps {
  readonly #began = now();
  readonly #open = new Map<string, OpenStep>();
  readonly #waits: Record<string, number> = {};
  readonly #failed: { step: OpenStep; message?: string }[] = [];
  /** The step that was still waiting when the test timed out. */
  #abandoned: OpenStep | undefined;

  constructor(
    private readonly link: Link,
    private readonly dir: string,
    private readonly repeatTimeout: { readonly place?: Location; readonly ms: number; giveUp(): void } | undefined,
  ) {}

  begin({ stepId, title, subtitle, category, location }: StepEvent): void {
    if (title === 'After Hooks') this.#abandoned = [...this.#open.values()].findLast(isAction);
    const file = location && path.relative(this.dir, location.file);
    const place = location && file && !file.includes('node_modules') ? { file, line: location.line } : undefined;
    const { repeatTimeout } = this;
    const isLimited = place && repeatTimeout?.place?.file === place.file && repeatTimeout.place.line === place.line;
    const step: OpenStep = {
      title: subtitle ? `${title} ${subtitle}` : title,
      place,
      category,
      began: now(),
      timer: isLimited ? later(repeatTimeout.giveUp, repeatTimeout.ms).unref() : undefined,
    };
    this.#open.set(stepId, step);
    if (isAction(step)) this.link.emit({ kind: 'step', title: step.title, ...place });
  }

  /** Returns the step's title. */
  end({ stepId, error }: StepEvent): string | undefined {
    const step = this.#open.get(stepId);
    if (!step) return undefined;
    this.#open.delete(stepId);
    cancel(step.timer);
    if (error && isAction(step)) this.#failed.push({ step, message: error.message });
    const key = keyOf(step);
    if (key) this.#waits[key] = Math.max(this.#waits[key] ?? 0, Math.ceil(now() - step.began));
    return step.title;
  }

  /** A step can fail without failing the test, as inside `toPass`, so the test's own error picks it out. */
  finish(errors: TestEnd['errors']): Pick<TestEnd, 'ms' | 'waits' | 'failedStep'> {
    for (const step of this.#open.values()) cancel(step.timer);
    const byError = this.#failed.findLast(({ message }) => message === errors[0]?.message)?.step;
    const step = byError ?? this.#abandoned;
    return {
      ms: Math.round(now() - this.#began),
      waits: this.#waits,
      failedStep: step && { title: step.title, place: step.place },
    };
  }
}

function keyOf({ place }: OpenStep): string | undefined {
  return place && `${place.file}:${place.line}`;
}

function isAction({ category, place }: OpenStep): boolean {
  return place !== undefined && (category === 'pw:api' || category === 'expect');
}
