// A script's outline: its steps as its text shows them. It serves to choose a script and to know where to end it.
// The folder, arguments and variables of a call never come from here, but from running the script.
import type { ScriptedRunner } from './runner-call.cjs';

/** Where a command is written: in a shell file, or in one script of a package.json. */
export interface Span {
  readonly file: string;
  readonly script?: string;
  readonly start: number;
  readonly end: number;
}

export type StepKind =
  /** Leaves nothing behind but variables and a folder, or only leads to other steps. */
  | 'neutral'
  /** Takes one of its `runs`, and not all. */
  | 'choice'
  /** Takes its `runs` a number of times that the text does not show. */
  | 'loop'
  /** Makes files in the copy, and nothing else. */
  | 'build'
  /** Left out: a check of the sources, another tool's tests, an install, or the ending of other people's processes. */
  | 'skipped'
  /** Left out, since a container would outlive the run. */
  | 'container'
  /** Waits for a server. */
  | 'wait'
  /** May do anything: migrate, seed, serve or deploy. */
  | 'other'
  | 'call'
  /** A program that is not a shell script, whose text suggests that it starts the runner. */
  | 'hidden-call';

export interface Step {
  readonly kind: StepKind;
  readonly words: readonly string[];
  readonly runner?: ScriptedRunner;
  /** The folder in which it is thought to run. */
  readonly dir?: string;
  /** Absent for a command inside a quoted argument. */
  readonly span?: Span;
  /** The scripts, functions or branches that it leads to, each as its steps. */
  readonly runs?: readonly (readonly Step[])[];
  /** Its `runs` have no process of their own, so an `exit` in one ends the script round it too. */
  readonly sameShell?: boolean;
  /** Its `runs` go on side by side, so their calls come in no fixed order. */
  readonly parallel?: boolean;
  /** All of its `runs` start at once, so one that is named after the tests may be their server. */
  readonly concurrent?: boolean;
  /** The ports at which it says that it starts servers. */
  readonly ports?: readonly number[];
  /** It names the runner to a program that waylay does not know, which may or may not run it. */
  readonly doubtful?: boolean;
  /** It has assignments before its program. */
  readonly setsVariables?: boolean;
}

/** Each step, followed by those that it leads to. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => [step, ...allSteps(step.runs?.flat() ?? [])]);
}

export function runnersIn(steps: readonly Step[]): ScriptedRunner[] {
  return [...new Set(allSteps(steps).flatMap(({ runner }) => runner ?? []))];
}

/** The same steps, with another kind in place of `other`. */
export function withOthersAs(kind: StepKind, steps: readonly Step[]): Step[] {
  return steps.map((step) => ({
    ...step,
    kind: step.kind === 'other' || (kind === 'skipped' && step.kind === 'build') ? kind : step.kind,
    runs: step.runs?.map((run) => withOthersAs(kind, run)),
  }));
}
