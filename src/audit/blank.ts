// Runs the journeys against a blank twin, whose servers give an empty 200 to every request.
import { blankSite } from '../probe/suite-terms.cjs';
import type { SuiteJourney } from '../runners/runner.js';
import type { Cast } from './cast.js';
import type { Journeys, Lab } from './lab.js';
import type { Look, Seen } from './look.js';

export class Blank {
  /** The ids of the journeys that pass. */
  readonly passing = new Set<string>();
  readonly #tried = new Set<string>();

  constructor(
    private readonly lab: Lab,
    private readonly cast: Cast,
  ) {}

  isTried(journey: SuiteJourney): boolean {
    return this.#tried.has(journey.id) || this.cast.isStagehand(journey);
  }

  /** All go at once. One that another's failure kept from running gets a turn of its own. */
  async run(): Promise<void> {
    const { slots } = this.lab;
    const open = (): Journeys => this.cast.journeys.filter((journey) => !this.isTried(journey));
    await slots.each([open()], (journeys) => this.#try(journeys));
    await slots.each(open(), (journey) => this.#try([journey]));
  }

  async #try(journeys: Journeys): Promise<void> {
    if (journeys.length === 0) return;
    // Set-up meets the real app. A global one runs with the first journey, so there has to be one.
    const needed = this.lab.withCompany(journeys).filter((journey) => !journeys.includes(journey));
    const prelude = needed.length > 0 ? needed : journeys.slice(0, 1);
    const byJourney = Object.fromEntries(journeys.map(({ id }) => [id, blankSite]));
    const look = await this.lab.look(journeys, undefined, { byJourney, elsewhere: blankSite, prelude });
    for (const [id, run] of look.seen) {
      if (run.status !== 'blocked') this.#tried.add(id);
      if (run.status === 'passed' && this.#metBlank(run, look)) this.passing.add(id);
    }
  }

  /** Only Node's servers can be blanked. A journey that calls the app in some other way has met the real one. */
  #metBlank({ journey, hit, setUp }: Seen, { attempt }: Look): boolean {
    const isApp = (site: number): boolean => site < blankSite;
    const inRunner = (site: number): boolean => attempt.sites.get(site)?.realms.has('runner') ?? false;
    const met = [...hit].filter(isApp);
    // The app's own code may well run in the runner, to build the server that then answers blank.
    if (hit.has(blankSite) || setUp.has(blankSite)) return met.every(inRunner) && this.#usuallyAsks(journey, hit);
    const mapped = [...this.lab.map.sites].flatMap(([site, sighting]) => (isApp(site) ? sighting : []));
    const isApart = mapped.every(({ realms, journeys }) => !realms.has('runner') && !journeys.has(journey.id));
    return isApart && attempt.sites.has(blankSite) && !this.lab.map.surroundings.some(({ kind }) => kind === 'blind');
  }

  /** If all the app's code that it runs still ran, the server that went blank was a stand-in of the suite's own. */
  #usuallyAsks({ id }: SuiteJourney, hit: ReadonlySet<number>): boolean {
    const usual = [...this.lab.map.sites].filter(([site, { journeys }]) => site < blankSite && journeys.has(id));
    return usual.length === 0 || usual.some(([site]) => !hit.has(site));
  }
}
