// Runs the journeys against a blank twin, whose servers give an empty 200 to every request.
import { groupBy } from '../base/collections.js';
import { blankSite } from '../probe/suite-terms.cjs';
import type { Journeys } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { AuditedJourneys } from './audited-journeys.js';
import type { ObservedJourney, Observer, SingleRun } from './observer.js';

export class Blank {
  /** The ids of the journeys that pass. */
  readonly passing = new Set<string>();
  readonly #tried = new Set<string>();

  constructor(
    private readonly observer: Observer,
    private readonly audited: AuditedJourneys,
  ) {}

  isTried(journey: SuiteJourney): boolean {
    return this.#tried.has(journey.id) || this.audited.isSetupJourney(journey);
  }

  /** They go a file at a time. One that another's failure kept from running is then run by itself. */
  async run(): Promise<void> {
    const { engine } = this.observer;
    const open = (): Journeys => this.audited.journeys.filter((journey) => !this.isTried(journey));
    await engine.each([...groupBy(open(), ({ file }) => file).values()], (journeys) => this.#try(journeys));
    await engine.each(open(), (journey) => this.#try([journey]));
  }

  async #try(journeys: Journeys): Promise<void> {
    // Set-up must meet the real app. A global set-up runs with the first journey, so one has to run before the twin goes blank.
    const needed = this.observer.withNeeds(journeys).filter((journey) => !journeys.includes(journey));
    const prelude = needed.length > 0 ? needed : journeys.slice(0, 1);
    const byJourney = Object.fromEntries(journeys.map(({ id }) => [id, blankSite]));
    const suiteEdits = { byJourney, elsewhere: blankSite, prelude };
    const single = await this.observer.observe(journeys, { suiteEdits });
    for (const [id, run] of single.seen) {
      if (run.status !== 'blocked') this.#tried.add(id);
      if (run.status === 'passed' && this.#metBlank(run, single)) this.passing.add(id);
    }
  }

  /** Only Node's servers can be blanked. A journey that calls the app in some other way has met the real one. */
  #metBlank({ journey, hit, setUp }: ObservedJourney, { attempt }: SingleRun): boolean {
    const isApp = (site: number): boolean => site < blankSite;
    const inRunner = (site: number): boolean => attempt.sites.get(site)?.realms.has('runner') ?? false;
    const met = [...hit].filter(isApp);
    // The app's own code may well run in the runner, to build the server that then answers blank.
    if (hit.has(blankSite) || setUp.has(blankSite)) return met.every(inRunner) && this.#usuallyAsks(journey, hit);
    const mapped = [...this.observer.engine.history.map.sites].flatMap(([site, coverage]) =>
      isApp(site) ? coverage : [],
    );
    const isApart = mapped.every(({ realms, journeys }) => !realms.has('runner') && !journeys.has(journey.id));
    return (
      isApart &&
      attempt.sites.has(blankSite) &&
      !this.observer.engine.history.map.environment.some(({ kind }) => kind === 'no-probe')
    );
  }

  /** If all the app's code that it runs still ran, the server that went blank was a stand-in of the suite's own. */
  #usuallyAsks({ id }: SuiteJourney, hit: ReadonlySet<number>): boolean {
    const usual = [...this.observer.engine.history.map.sites].filter(
      ([site, { journeys }]) => site < blankSite && journeys.has(id),
    );
    return usual.length === 0 || usual.some(([site]) => !hit.has(site));
  }
}
