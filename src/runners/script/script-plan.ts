// Decides from a script's outline what of it runs, how often, and at which call it ends.
import type { TestScript } from './choose-script.js';
import type { Edit } from './edits.js';
import { countCalls, cutAfter, refuseUneditable, type ScriptUse, wantedCalls } from './last-call.js';
import type { Step } from './step.js';

export interface ScriptPlan {
  /** The script is held at this call of a wanted runner. If it makes fewer, it meets an edit that ends it. */
  readonly mostCalls: number;
  /** What it does before its last call: only set variables, build, or something that a fresh twin needs anew. */
  readonly startUp: 'none' | 'build' | 'other';
  /** The steps that run, in order. */
  readonly steps: readonly Step[];
  /** These leave out the skipped steps, and all that follows the last call. */
  readonly edits: readonly Edit[];
  /** Where builds come before the rest of the start-up: further edits that leave only them, or only the rest. */
  readonly split?: { readonly builds: readonly Edit[]; readonly rest: readonly Edit[] };
  readonly warnings: readonly string[];
}

export function planScript({ name, outline }: TestScript, use: ScriptUse): ScriptPlan {
  const calls = wantedCalls(name, outline, use);
  const { steps, after } = cutAfter(calls, outline);
  const acts = steps.some(({ kind }) => kind === 'other');
  const skipped = steps.filter(
    ({ kind }) => kind === 'skipped' || kind === 'container' || (kind === 'wait' && (!acts || use.hasOwnServers)),
  );
  const hidden = [...calls].find(({ kind }) => kind === 'hidden-call');
  const mostCalls = use.needsOneCall ? 1 : countCalls(outline, calls) + (hidden ? 1 : 0);
  if (mostCalls > 1) refuseUneditable(name, after);
  const container = skipped.find(({ kind }) => kind === 'container');
  return {
    mostCalls,
    startUp: acts ? 'other' : steps.some(({ kind }) => kind === 'build') ? 'build' : 'none',
    steps,
    edits: [...replace(skipped, ':'), ...without(replace(after, 'exit 0'), steps)],
    split: acts ? splitAtBuilds(steps) : undefined,
    warnings: [
      hidden &&
        `waylay cannot see into \`${hidden.words.join(' ')}\`, so it follows only the first call of a runner there.`,
      container &&
        `\`${container.words.join(' ')}\` of the "${name}" script is left out, since a container would outlive the run. Start it yourself.`,
    ].flatMap((warning) => warning ?? []),
  };
}

/** `wait` stays, for a call that runs in the background. */
function replace(steps: readonly Step[], text: string): Edit[] {
  return steps.flatMap(({ span, runs = [], words }) =>
    words[0] === 'wait' ? [] : span ? { ...span, text } : replace(runs.flat(), text),
  );
}

/** A function or a script may be used both where it is needed and where it is not. */
function without(edits: readonly Edit[], needed: readonly Step[]): Edit[] {
  const keyOf = ({ file, script, start }: NonNullable<Step['span']>): string => `${file} ${script} ${start}`;
  const keys = new Set(needed.flatMap(({ span }) => (span ? keyOf(span) : [])));
  return edits.filter((edit) => !keys.has(keyOf(edit)));
}

function splitAtBuilds(steps: readonly Step[]): ScriptPlan['split'] {
  const firstOther = steps.findIndex(({ kind }) => kind === 'other');
  const end = steps.slice(0, firstOther).findLastIndex(({ kind }) => kind === 'build') + 1;
  const [before, rest] = [steps.slice(0, end), steps.slice(end)];
  const builds = before.filter(({ kind }) => kind === 'build');
  if (builds.length === 0 || ![...builds, steps[firstOther] as Step].every(({ span }) => span)) return;
  return {
    builds: without(replace(rest, 'exit 0'), before),
    rest: without(replace(builds, ':'), rest),
  };
}
