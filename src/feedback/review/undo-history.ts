// The changes to marks that a reviewer can still take back.
import { isDeepStrictEqual } from 'node:util';
import type { Mark } from '../../marks/mark.js';
import type { Mutant } from '../../model/mutant.js';
import type { Report } from '../../model/report.js';

export interface UndoStep {
  readonly mutant: Mutant;
  /** The run that the mutant is from. */
  readonly report: Report;
  /** The mark that was replaced, and the one that replaced it. */
  readonly before?: Mark;
  readonly written?: Mark;
  /** The mutant's mark as it was then read back. The step may be undone only while that is still so. */
  readonly after?: Mark;
  /** The same for steps that were made at once, and are undone at once. */
  readonly batch?: symbol;
}

export class UndoHistory {
  #steps: UndoStep[] = [];

  get last(): UndoStep | undefined {
    return this.#steps.at(-1);
  }

  /** A reason is saved letter by letter, and undone as a whole. */
  add(step: UndoStep): void {
    const { last } = this;
    const goesOn = last && editsReason(last) && editsReason(step) && isDeepStrictEqual(last.after, step.before);
    if (goesOn) this.#steps.pop();
    const whole = goesOn ? { ...step, before: last.before } : step;
    if (!isDeepStrictEqual(whole.before, whole.after)) this.#steps.push(whole);
  }

  pop(): void {
    this.#steps.pop();
  }

  /** Also drops the earlier steps on the same mark: undoing one of those would lose the newer word too. */
  forget({ mutant, before }: UndoStep): void {
    this.#steps = this.#steps.filter((step) => step.mutant.id !== mutant.id && step.mutant.id !== before?.mutant.id);
  }
}

function editsReason({ before, after }: UndoStep): boolean {
  return before !== undefined && before.word === after?.word;
}
