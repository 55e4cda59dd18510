// Shows how a run is going: one live line on a terminal, and now and then a plain line anywhere else.

import { groupBy } from '../base/collections.js';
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
  /** By mutant id, since a mutant may be judged again. */
  const verdicts = new Map<string, Verdict['kind']>();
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
        verdicts.set(event.mutant.id, event.mutant.verdict.kind);
      } else {
        const begins = event.kind === 'phase' || event.kind !== activity?.kind;
        // Each batch of mutants has its own count.
        if (event.kind === 'judging' && event.done === 0) verdicts.clear();
        [activity, since] = [withoutMovingTotal(event, activity), Date.now()];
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

/** Most runners find their journeys as they go. Once a total has moved, all that is known is how many are done. */
function withoutMovingTotal(next: Activity, last: Activity | undefined): Activity {
  const hasMoved = next.kind === 'mapping' && last?.kind === 'mapping' && next.total !== last.total;
  return hasMoved ? { ...next, total: 0 } : next;
}

function describe(activity: Activity, msSince: number, verdicts: ReadonlyMap<string, Verdict['kind']>): string {
  if (activity.kind === 'phase')
    return oneLine(activity.message) + (msSince >= 10_000 ? ` (${duration(msSince)})` : '');
  const share = `${numeral(activity.done)}/${numeral(activity.total)}`;
  if (activity.kind === 'mapping')
    return activity.total > activity.done
      ? `Mapping journeys ${share}`
      : `Mapping journeys: ${numeral(activity.done)} done`;
  const secondsLeft = Math.ceil((activity.msLeft - msSince) / 1000);
  const left = Number.isFinite(secondsLeft) && secondsLeft > 0 ? duration(secondsLeft * 1000).replace('.0', '') : '';
  const counts = [...groupBy([...verdicts.values()], (kind) => kind)]
    .map(([kind, { length }]) => `${numeral(length)} ${verdictNames[kind]}`)
    .join(', ');
  return [`Trying mutants ${share}`, left && `about ${left} left`, counts].filter(Boolean).join(' · ');
}
