// Shows how a run is going: one live line on a terminal, and now and then a plain line anywhere else.

import { clip, duration, numeral, oneLine } from '../base/text.js';
import type { Progress } from '../model/progress.js';
import type { Verdict } from '../model/verdict.js';
import { verdictNames } from './wording.js';

export interface ProgressStream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

export interface ProgressLine {
  update(event: Progress): void;
  /** Clears the live line. Later events are ignored. */
  stop(): void;
}

const spinner = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const clearLine = '\r\u001b[2K';
const frameMs = 120;
/** Some CI services end a job that prints nothing for long. */
const plainEveryMs = 15_000;

export function showProgress(stream: ProgressStream): ProgressLine {
  const { CI, TERM } = process.env;
  const live = stream.isTTY === true && TERM !== 'dumb' && (!CI || CI === 'false' || CI === '0');
  const verdicts = new Map<Verdict['kind'], number>();
  let activity: Activity | undefined;
  let since = Date.now();
  let frame = 0;
  let stopped = false;

  const status = () => (activity ? describe(activity, Date.now() - since, verdicts) : '');
  const draw = () => {
    if (!activity) return;
    if (!live) return void stream.write(`${status()}\n`);
    // A line that wrapped could not be cleared, so wrapping is off while it is written.
    const line = clip(`${spinner[frame % spinner.length]} ${status()}`, Math.max(2, (stream.columns || 80) - 1));
    stream.write(`${clearLine}\u001b[?7l${line}\u001b[?7h`);
  };
  const tick = () => {
    frame += 1;
    draw();
  };
  const timer = setInterval(tick, live ? frameMs : plainEveryMs).unref();

  return {
    update(event) {
      if (stopped) return;
      if (event.kind === 'note') {
        stream.write(`${live ? clearLine : ''}${oneLine(event.message, 1000)}\n`);
      } else if (event.kind === 'verdict') {
        const { kind } = event.mutant.verdict;
        verdicts.set(kind, (verdicts.get(kind) ?? 0) + 1);
      } else {
        const begins = event.kind === 'phase' || event.kind !== activity?.kind;
        [activity, since] = [event, Date.now()];
        if (!live && begins) {
          draw();
          timer.refresh();
        }
      }
      if (live) draw();
    },
    stop() {
      if (live && !stopped) stream.write(clearLine);
      stopped = true;
      clearInterval(timer);
    },
  };
}

type Activity = Exclude<Progress, { kind: 'note' | 'verdict' }>;

function describe(activity: Activity, msSince: number, verdicts: ReadonlyMap<Verdict['kind'], number>): string {
  if (activity.kind === 'phase')
    return oneLine(activity.message) + (msSince >= 10_000 ? ` (${duration(msSince)})` : '');
  const share = `${numeral(activity.done)}/${numeral(activity.total)}`;
  if (activity.kind === 'mapping') return `Mapping journeys ${share}`;
  const secondsLeft = Math.ceil((activity.msLeft - msSince) / 1000);
  const left = Number.isFinite(secondsLeft) && secondsLeft > 0 ? duration(secondsLeft * 1000).replace('.0', '') : '';
  const counts = [...verdicts].map(([kind, total]) => `${numeral(total)} ${verdictNames[kind]}`).join(', ');
  return [`Trying mutants ${share}`, left && `about ${left} left`, counts].filter(Boolean).join(' · ');
}
