// Has the first trials of a mutant recorded as the judge makes them, in case it survives.
import { neverDiffered } from '../judge/first-journeys.js';
import type { JudgeInput } from '../judge/mutant-attempts.js';
import { type Attempt, type Attempter, wentWrong } from '../slot/attempt.js';
import { wasHit } from '../slot/coverage.js';
import type { RecordedTrial } from './search.js';

/** The likeliest journey, and then all that reach the line. A wider trial is only there to make the verdict sure. */
const mostRecorded = 2;

export class TrialRecorder {
  readonly #recorded: RecordedTrial[] = [];
  /** The first few trials that ran the line, recorded or not. */
  readonly #requests: RecordedTrial['request'][] = [];
  #isOn: boolean;

  constructor(
    private readonly input: JudgeInput,
    private readonly attempt: Attempter,
  ) {
    // A mutant that has been killed before will most likely be killed again.
    this.#isOn = !input.exact && input.killers.length === 0 && !neverDiffered(input);
  }

  /** For the judge. After a failure nothing is recorded, so the attempts that confirm a kill are all plain ones. */
  readonly forJudge: Attempter = async (request) => {
    const { journeys, site, start, sources, repeatTimeout } = request;
    const isTrial = site !== undefined && start !== 'warm' && sources?.kind !== 'written' && !repeatTimeout;
    const isWanted = isTrial && journeys !== 'all' && this.#requests.length < mostRecorded;
    const asked = isWanted && this.#isOn ? ({ ...request, record: 'passive' } as const) : request;
    const made = await this.attempt(asked);
    if (made.startFailure || made.runs.some(wentWrong)) this.#isOn = false;
    else if (isWanted && wasHit(made.sites.get(site))) {
      this.#requests.push({ ...asked, journeys });
      if (made.recordings) this.#recorded.push(recordedTrial({ ...asked, journeys }, made));
    }
    return made;
  };

  /** Once the mutant has survived. A trial that was not recorded is made again. */
  async *trials(): AsyncIterable<RecordedTrial> {
    yield* this.#recorded;
    const last = this.#requests.at(-1);
    if (!last || last.record) return;
    const request = { ...last, record: this.input.exact ? 'patient' : 'passive', goesOn: () => true } as const;
    yield recordedTrial(request, await this.attempt(request));
  }
}

function recordedTrial(request: RecordedTrial['request'], { recordings = new Map(), sites }: Attempt): RecordedTrial {
  const coverage = sites.get(request.site as number);
  const isSetUp = !coverage || coverage.hitOutsideJourneys || coverage.files.size > 0;
  const all = [...recordings];
  // What a journey saw before the line first ran cannot be the mutant's doing.
  const first = isSetUp ? 0 : all.findIndex(([id]) => coverage.journeys.has(id));
  return { request, recordings: new Map(all.slice(Math.max(0, first)).filter(([, { passed }]) => passed)) };
}
