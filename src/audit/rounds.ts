// Runs many journeys on one twin, each with a break of its own.
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../trials/sites.js';
import type { Cast } from './cast.js';
import type { Lab } from './lab.js';
import type { Seen } from './look.js';
import type { Switch } from './reading/suite-code.js';

/** A journey, and the break to make in it. */
export interface Turn<Break extends Switch = Switch> {
  readonly journey: SuiteJourney;
  readonly on: Break;
}

/** Keeps each journey's turns in order. No round holds a journey twice, or one that another of the round leans on. */
export function inRounds<T extends Turn>(turns: readonly T[], lab: Lab, cast: Cast): T[][] {
  const rounds: { turns: T[]; broken: Set<string>; leanedOn: Set<string> }[] = [];
  const alone: T[][] = [];
  const leans = new Map<string, string[]>();
  for (const turn of turns) {
    const { journey, on } = turn;
    // A process that is not told which journey it is running can be given only one break.
    if (on.written || cast.sightingOf(on.site).realms.has('backstage')) {
      alone.push([turn]);
      continue;
    }
    const needed = leans.get(journey.id) ?? lab.withCompany([journey]).map(({ id }) => id);
    leans.set(journey.id, needed);
    const round = rounds.find(
      ({ broken, leanedOn }) => !leanedOn.has(journey.id) && !needed.some((id) => broken.has(id)),
    ) ?? { turns: [], broken: new Set(), leanedOn: new Set() };
    if (round.turns.push(turn) === 1) rounds.push(round);
    round.broken.add(journey.id);
    for (const id of needed) round.leanedOn.add(id);
  }
  return [...rounds.map((round) => round.turns), ...alone];
}

/** By journey id. `site` is a mutant of the app to turn on as well. */
export async function play(round: readonly Turn[], lab: Lab, site?: Site): Promise<ReadonlyMap<string, Seen>> {
  if (round.length === 0) return new Map();
  const tampering = {
    byJourney: Object.fromEntries(round.map(({ journey, on }) => [journey.id, on.site])),
    elsewhere: round.length === 1 ? round[0]?.on.site : undefined,
    texts: new Map(round.flatMap(({ on }) => (on.written ? [on.written] : []))),
  };
  const journeys = round.map(({ journey }) => journey);
  return (await lab.look(journeys, site, tampering)).seen;
}

/** With nothing else on the twin but what the journey needs in order to pass. */
export async function playAlone(turn: Turn, lab: Lab): Promise<Seen | undefined> {
  await lab.findCompany(turn.journey);
  return (await play([turn], lab)).get(turn.journey.id);
}
