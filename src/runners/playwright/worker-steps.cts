// Follows the steps of one test, inside the worker.
import path = require('node:path');

import type { Link } from '../../probe/link.cjs';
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

// Taken now, before a journey can fake them.
const now = performance.now.bind(performance);
const { setTimeout: later, clearTimeout: cancel } = globalThis;

export class Steps {
  readonly #began = now();
  readonly #open = new Map<string, OpenStep>();
  readonly #waits: Record<string, number> = {};
  readonly #failed: { step: OpenStep; message?: string }[] = [];
  /** The step that was still waiting when the test's body was given up. */
  #abandoned: OpenStep | undefined;
  /** The step whose wait was ended early. */
  #skipped: OpenStep | undefined;

  constructor(
    private readonly link: Link,
    private readonly dir: string,
    private readonly patience: { readonly place?: Location; readonly ms: number; giveUp(): void } | undefined,
  ) {}

  begin({ stepId, title, subtitle, category, location }: StepEvent): void {
    if (title === 'After Hooks') this.#abandoned = [...this.#open.values()].findLast(isAction);
    const file = location && path.relative(this.dir, location.file);
    const place = location && file && !file.includes('node_modules') ? { file, line: location.line } : undefined;
    const { patience } = this;
    const impatient = place && patience?.place?.file === place.file && patience.place.line === place.line;
    const step: OpenStep = {
      title: subtitle ? `${title} ${subtitle}` : title,
      place,
      category,
      began: now(),
      timer: impatient ? later(patience.giveUp, patience.ms).unref() : undefined,
    };
    this.#open.set(stepId, step);
    if (isAction(step)) this.link.tell({ kind: 'step', title: step.title, ...place });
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

  /** One wait of a test may be ended early, if it is the test's only open action. Taking the chance uses it up. */
  allowsSkip(except: readonly string[]): boolean {
    const [step, ...others] = [...this.#open.values()].filter(isAction);
    if (!step || others.length > 0 || this.#skipped || except.includes(keyOf(step) ?? '')) return false;
    this.#skipped = step;
    return true;
  }

  /** A step can fail without failing the test, as inside `toPass`, so the test's own error picks it out. */
  finish(errors: TestEnd['errors']): Pick<TestEnd, 'ms' | 'waits' | 'failedStep' | 'overtakenAt'> {
    for (const step of this.#open.values()) cancel(step.timer);
    const byError = this.#failed.findLast(({ message }) => message === errors[0]?.message)?.step;
    const step = byError ?? this.#abandoned;
    return {
      ms: Math.round(now() - this.#began),
      waits: this.#waits,
      failedStep: step && { title: step.title, place: step.place },
      overtakenAt: this.#skipped && this.#skipped !== step ? keyOf(this.#skipped) : undefined,
    };
  }
}

function keyOf({ place }: OpenStep): string | undefined {
  return place && `${place.file}:${place.line}`;
}

function isAction({ category, place }: OpenStep): boolean {
  return place !== undefined && (category === 'pw:api' || category === 'expect');
}
