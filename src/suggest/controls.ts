// Runs edited journeys with no mutant on, and rejects the candidates that fail.
import { ExitStatus, WaylayError } from '../base/errors.js';
import type { Engine } from '../engine/engine.js';
import { type Journeys, withSetupAndTeardown } from '../runners/dependencies.js';
import { type Attempt, isGreen } from '../slot/attempt.js';
import { predecessors } from '../slot/selection.js';
import type { Sources } from '../slot/sites.js';
import type { Candidate, Choice } from './choice.js';
import { mapFrom } from './coverage.js';
import type { Edit, EditedJourneys } from './edited-journeys.js';

/** After the one in the suite's order. The last is on the plain source, in case a value comes of the probes. */
const repeats = 2;

/** An edit whose journeys have passed every time. */
export interface SoundEdit extends Edit {
  /** The journeys that must run first, if it does not pass by itself. */
  readonly after: Journeys;
}

export class Controls {
  readonly #sound = new Map<string, SoundEdit>();

  constructor(private readonly choice: Choice) {}

  /** Each passes after the journeys that the suite runs before it, and then without them, so it needs none of their data. */
  async passedBy(edits: readonly Edit[], engine: Engine, edited: EditedJourneys): Promise<SoundEdit[]> {
    const { suite, map } = engine.history;
    const earlier = ({ journeys }: Edit): Journeys =>
      withSetupAndTeardown(suite, predecessors(suite, journeys.at(-1) as Journeys[number], map.sharedState));
    const inOrder = edits.map((edit) => ({ ...edit, after: earlier(edit) }));
    const first = await this.#run(inOrder, engine, edited);
    if (!first) return [];
    mapFrom(engine, first);
    engine.history.countPasses(first.runs.map(({ journey, status }) => ({ journey: journey.id, status })));
    const passed = inOrder.filter((edit) => this.#passes(edit, first, edited));

    let open: SoundEdit[] = passed.filter(({ key }) => !this.#sound.has(key)).map((edit) => ({ ...edit, after: [] }));
    for (let done = 0; done < repeats && open.length > 0; ) {
      const attempt = await this.#run(open, engine, edited, done === repeats - 1 ? edited.plainSources : undefined);
      if (!attempt) return [];
      const needsOthers = (edit: SoundEdit): boolean => {
        const failed = failureIn(edit, attempt);
        return (
          edit.after.length === 0 && earlier(edit).length > 0 && Boolean(failed) && !edited.causeOf(failed?.failure)
        );
      };
      const dependent = open.filter(needsOthers);
      if (dependent.length === 0) done++;
      open = open.flatMap((edit) => {
        if (dependent.includes(edit)) return { ...edit, after: earlier(edit) };
        return this.#passes(edit, attempt, edited) ? edit : [];
      });
    }
    for (const edit of open) this.#sound.set(edit.key, edit);
    return passed.flatMap(({ key }) => this.#sound.get(key) ?? []);
  }

  /** Undefined if the app's build checks the journeys too, and has refused a candidate. */
  async #run(
    edits: readonly SoundEdit[],
    engine: Engine,
    edited: EditedJourneys,
    sources?: Sources,
  ): Promise<Attempt | undefined> {
    const wanted = edits.flatMap(({ after, journeys }) => [...after, ...journeys]);
    const attempt = await engine.run({ journeys: withSetupAndTeardown(engine.history.suite, wanted), sources });
    const refused = edited.namedIn(attempt.startFailure ?? '');
    for (const candidate of refused) this.choice.reject(candidate, 'fails-without');
    return refused.length > 0 ? undefined : trusted(attempt);
  }

  #passes(edit: Edit, attempt: Attempt, edited: EditedJourneys): boolean {
    const failed = failureIn(edit, attempt);
    if (!failed) return true;
    this.#sound.delete(edit.key);
    // One that did not get to run may have been stopped by a candidate in a journey that it needs.
    const failures = failed.status === 'blocked' ? attempt.runs : [failed];
    const culprit = failures.map(({ failure }) => edited.causeOf(failure)).find(Boolean);
    const own = attempt.runs.filter(({ journey }) => edit.journeys.some(({ id }) => id === journey.id));
    const holdsForAnother = own.some(({ status, tries }) => status === 'passed' && tries === 1);
    this.choice.reject(culprit ?? (edit.candidates.at(-1) as Candidate), holdsForAnother ? 'shared' : 'fails-without');
    return false;
  }
}

/** A journey that needed a retry has failed too, and one that never ran is as good as blocked. */
function failureIn(
  { journeys }: Edit,
  { runs }: Attempt,
): Pick<Attempt['runs'][number], 'status' | 'failure'> | undefined {
  const own = journeys.map(({ id }) => runs.find(({ journey }) => journey.id === id) ?? { status: 'blocked' as const });
  return own.find((run) => !isGreen(run) || ('tries' in run && run.tries > 1));
}

/** Throws if the twin or the machine failed, which says nothing about any candidate. */
export function trusted(attempt: Attempt): Attempt {
  const fault =
    attempt.runs.find(({ status }) => status === 'infrastructure')?.failure?.message ?? attempt.startFailure;
  if (fault === undefined) return attempt;
  throw new WaylayError(`The journeys could not be run: ${fault}`, 'Try again.', ExitStatus.untrusted);
}
