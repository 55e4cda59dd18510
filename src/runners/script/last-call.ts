// Finds the calls of a script's outline that are suites, and what follows the last of them.
import { sum } from '../../base/collections.js';
import { WaylayError } from '../../base/errors.js';
import type { ScriptedRunner } from './runner-call.cjs';
import { allSteps, type Step } from './step.js';

export interface ScriptUse {
  /** The runners whose calls are suites. Another's call ends at once, as if it had passed. */
  readonly runners: readonly ScriptedRunner[];
  readonly needsOneCall?: boolean;
  /** waylay starts the servers, after the script. */
  readonly hasOwnServers?: boolean;
}

/** To go on past a call is safe only where another is sure to be one, since the command might as well be an upload. */
export function wantedCalls(name: string, outline: readonly Step[], { runners, needsOneCall }: ScriptUse): Set<Step> {
  const isWanted = ({ runner }: Step): boolean => runner !== undefined && runners.includes(runner);
  const steps = allSteps(outline);
  const calls = steps.filter(isWanted);
  const first = steps.findIndex((step) => step.kind === 'call' && isWanted(step));
  const [earlier, later] = first < 0 ? [steps, []] : [steps.slice(0, first), steps.slice(first)];
  const unsure = later.filter(
    ({ doubtful, words }) => doubtful && !earlier.some((step) => step.doubtful && step.words[0] === words[0]),
  );
  for (const step of unsure) {
    const inner = step.runs?.[0]?.[0];
    // As in `codecov --flags jest`.
    const isValue = step.words[step.words.length - (inner?.words.length ?? 0) - 1]?.startsWith('-');
    if (needsOneCall || isValue || !allSteps([step]).some(isWanted)) continue;
    throw new WaylayError(
      `waylay cannot tell whether \`${step.words.join(' ')}\` in the "${name}" script runs tests, and so where to end that script.`,
      'If it does, put `--` before the runner. If not, move it to another script, or name another as "script" in waylay.config.',
    );
  }
  const dropped = new Set([...allSteps(unsure), ...later.filter(({ kind }) => kind === 'hidden-call')]);
  return new Set(calls.filter((call) => !dropped.has(call)));
}

/** A script may make fewer calls than it seems to, and then only an edit keeps it from going on. */
export function refuseUneditable(name: string, steps: readonly Step[]): void {
  for (const { span, runs, kind, words } of steps) {
    if (span) continue;
    if (runs) refuseUneditable(name, runs.flat());
    if (kind !== 'other') continue;
    throw new WaylayError(
      `waylay cannot keep \`${words.join(' ')}\` of the "${name}" script from running after the tests, since it is inside a quoted argument.`,
      'Move it out of the quotes, or name another script as "script" in waylay.config.',
    );
  }
}

/** Tells the steps that run from those that follow the last call of their script. */
export function cutAfter(calls: ReadonlySet<Step>, outline: readonly Step[]): { steps: Step[]; after: Step[] } {
  const leadsToCall = (step: Step): boolean => calls.has(step) || Boolean(step.runs?.flat().some(leadsToCall));
  const steps: Step[] = [];
  const after: Step[] = [];
  function visit(list: readonly Step[], mayEnd: boolean): void {
    const last = mayEnd ? list.findLastIndex(leadsToCall) : -1;
    const running = last < 0 ? list : list.slice(0, last + 1);
    for (const [index, step] of running.entries()) {
      steps.push(step);
      const { runs = [], sameShell, concurrent } = step;
      const runsMayEnd = !sameShell || index === last;
      const lastRun = runsMayEnd && !concurrent ? runs.findLastIndex((run) => run.some(leadsToCall)) : -1;
      for (const [nth, run] of runs.entries()) {
        if (lastRun >= 0 && nth > lastRun) after.push(...run);
        else visit(run, runsMayEnd);
      }
    }
    after.push(...list.slice(running.length));
  }
  visit(outline, true);
  return { steps, after };
}

export function countCalls(steps: readonly Step[], calls: ReadonlySet<Step>): number {
  return sum(
    steps.map((step) => {
      if (step.kind === 'call') return calls.has(step) ? 1 : 0;
      const counts = step.runs?.map((run) => countCalls(run, calls)) ?? [];
      if (step.kind === 'loop' && sum(counts) > 0) return Number.POSITIVE_INFINITY;
      return step.kind === 'choice' ? Math.max(0, ...counts) : sum(counts);
    }),
  );
}
