// Takes one mutant from its first trial to its verdict.
import type { Trial } from '../report/report.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Attempt } from './attempt.js';
import { confirm } from './confirm.js';
import { type Attempter, type Brief, Impasse, Inquiry } from './inquiry.js';
import type { Failure } from './journey.js';
import { passLostJourneys } from './lost.js';
import { neverDiffered, openingFor } from './opening.js';
import { complete, reaching, repeatable, sharingMemory, withSupport } from './selection.js';
import type { Sighting } from './sightings.js';
import type { Killed, Survived, Verdict } from './verdict.js';

type Journeys = readonly SuiteJourney[];

export interface Judgement {
  readonly verdict: Verdict;
  readonly trials: readonly Trial[];
  /** Journeys that were seen to flake. */
  readonly flaky: readonly string[];
  /** Journeys that were seen to fail when others were left out. */
  readonly leaning?: readonly string[];
}

/** Every journey has passed with the mutant on. `attempt` is the last, and its twin is still up. */
interface Passed {
  readonly kind: 'passed';
  readonly journeys: Journeys;
  readonly attempt: Attempt;
}

export const controlsFail = 'The journeys fail with no mutant on, too';
const maxRounds = 12;

export async function judge(brief: Brief, attempt: Attempter): Promise<Judgement> {
  const inquiry = new Inquiry(brief, attempt);
  const verdict = await reachVerdict(inquiry).catch((error) => {
    if (error instanceof Impasse) return error.verdict;
    throw error;
  });
  return { verdict, trials: inquiry.trials, flaky: [...inquiry.flaky], leaning: [...inquiry.leaning] };
}

async function reachVerdict(inquiry: Inquiry): Promise<Verdict> {
  const { suite, sighting, blind } = inquiry.brief;
  const opening = openingFor(inquiry);
  const early = opening && (await examine(inquiry, opening));
  if (early?.kind === 'killed') return early;
  if (early && neverDiffered(inquiry.brief) && !inquiry.baked && inquiry.sighting(early.attempt))
    return survival(inquiry, early);

  let outcome = early?.journeys === suite ? early : await examine(inquiry, complete(suite, reaching(suite, sighting)));
  if (outcome.kind === 'killed') return outcome;

  // A cache may have kept the switch from being asked, and a realm with no probe takes the original.
  if (!inquiry.baked && (blind || !inquiry.sighting(outcome.attempt))) {
    inquiry.baked = inquiry.cold = true;
    outcome = await examine(inquiry, suite);
  } else {
    const wider = await widen(inquiry, outcome);
    if (wider.length > outcome.journeys.length) outcome = await examine(inquiry, wider);
  }
  return outcome.kind === 'killed' ? outcome : survival(inquiry, outcome);
}

/** Runs the journeys in order on a fresh twin, as the suite itself would, until one kills or all have passed. */
async function examine(inquiry: Inquiry, chosen: Journeys): Promise<Killed | Passed> {
  const { suite } = inquiry.brief;
  let journeys = withSupport(suite, chosen, inquiry.leaning);
  for (let round = 0; round < maxRounds; round++) {
    const attempt = await inquiry.trial(journeys, { start: 'fresh' });
    const failed = attempt.runs.find(({ journey, status }) => status === 'failed' && !inquiry.excused.has(journey.id));
    if (!failed) {
      if (!attempt.startFailure && journeys.every(({ id }) => inquiry.hasPassed(id)))
        return { kind: 'passed', journeys, attempt };
      continue;
    }
    const sequence = journeys.slice(0, journeys.findIndex(({ id }) => id === failed.journey.id) + 1);
    const finding = await confirm(inquiry, sequence, attempt, failed);
    if (finding.kind === 'confirmed') {
      const ids = finding.sequence.map(({ id }) => id) as [string, ...string[]];
      return { kind: 'killed', journey: failed.journey.id, sequence: ids, ...(failed.failure as Failure) };
    }
    if (finding.kind === 'passed') inquiry.excused.add(failed.journey.id);
    // The journey leans on something that this trial lacked: a journey that it does not declare, or a new runner.
    else if (journeys.length < suite.length) {
      const supported = withSupport(suite, journeys, inquiry.leaning.add(failed.journey.id));
      journeys = supported.length > journeys.length ? supported : suite;
    } else if (!inquiry.cold) inquiry.cold = true;
    else throw new Impasse('flaky', `${controlsFail}: ${failed.failure?.message}`);
  }
  throw new Impasse('flaky', `The journeys did not all pass in ${maxRounds} tries, and none failed every time.`);
}

/** The journeys that could still fail, though they do not run the line themselves. */
async function widen(inquiry: Inquiry, { journeys, attempt }: Passed): Promise<Journeys> {
  const { suite, sighting: mapped, exact } = inquiry.brief;
  const seen = inquiry.sighting(attempt);
  if (journeys.length === suite.length || exact || !seen || attempt.crash || seen.shared || seen.spun !== mapped.spun)
    return suite;
  // The line ran for other journeys than in the map, so it runs late, or depends on state that others leave.
  const sure = journeys.filter(({ id }) => !mapped.journeys.get(id)?.unsure);
  if (sure.some(({ id }) => mapped.journeys.has(id) !== seen.journeys.has(id))) return suite;
  if (outlivesJourneys(seen) && (await isCached(inquiry, journeys, seen))) return suite;
  return seen.realms.has('runner') ? complete(suite, sharingMemory(suite, journeys)) : journeys;
}

function outlivesJourneys({ realms }: Sighting): boolean {
  return realms.has('server');
}

/** A line that runs less often the second time has left its result behind, where any journey may find it. */
async function isCached(inquiry: Inquiry, journeys: Journeys, first: Sighting): Promise<boolean> {
  const hitting = journeys.filter(({ id }) => first.journeys.has(id));
  const wanted = new Set(hitting.flatMap((journey) => repeatable(journeys, journey)));
  const second = inquiry.baked
    ? undefined
    : inquiry.sighting(await inquiry.lookAgain(journeys.filter((one) => wanted.has(one))));
  return hitting.some(({ id }) => (second?.journeys.get(id)?.count ?? 0) < (first.journeys.get(id)?.count ?? 0));
}

async function survival(inquiry: Inquiry, { attempt }: Passed): Promise<Survived> {
  const { suite, sighting: mapped } = inquiry.brief;
  const seen = inquiry.sighting(attempt);
  if (!seen) throw new Impasse('unseen', 'The line ran for the map, but not once the mutant was on.');
  await passLostJourneys(inquiry);
  const visits = [...mapped.journeys].filter(([id, { unsure }]) => !unsure || seen.journeys.has(id));
  const borneOut = visits.length > 0 ? { ...mapped, journeys: new Map(visits) } : mapped;
  const passed = reaching(suite, borneOut).map(({ id }) => ({
    journey: id,
    step: (seen.journeys.get(id) ?? mapped.journeys.get(id))?.step,
  }));
  const why = neverDiffered(inquiry.brief) ? 'never-differed' : 'nothing-looked';
  const survived: Survived = { kind: 'survived', why, passed: passed as [(typeof passed)[0]] };
  return inquiry.brief.site.observed ? survived : { ...survived, uncompared: true };
}
