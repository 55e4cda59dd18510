// The search for kills that the verdicts alone do not give: one for each journey, and one for each assertion.
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../trials/sites.js';
import type { Assertions } from './assertions.js';
import type { Cast } from './cast.js';
import { smallestCover } from './cover.js';
import type { Journeys, Lab } from './lab.js';
import type { Fall, Matrix } from './matrix.js';
import type { Weakenings } from './weakenings.js';

export interface Ground {
  readonly lab: Lab;
  readonly cast: Cast;
  readonly matrix: Matrix;
  readonly assertions: Assertions;
  readonly weakenings: Weakenings;
  /** One mutant for each line of the app, in scope or not. */
  readonly planned: readonly Site[];
  readonly spares: readonly Site[];
  /** The ids of the mutants that the ledger says each journey kills. */
  readonly recorded: ReadonlyMap<string, ReadonlySet<string>>;
  /** Only a journey with no kill may call on mutants outside the sample. */
  readonly sampled: boolean;
  readonly exact: boolean;
}

const mostSparesEach = 30;
/** A matrix with no more failures than this left is proved whole. */
const fewFailures = 40;

/** Tries the suite mutants against what the matrix holds so far, the ledger's kills first. */
export async function huntInMatrix({ lab, cast, matrix, weakenings, recorded }: Ground): Promise<void> {
  const isRecorded = (site: Site): number =>
    Number(cast.journeys.some(({ id }) => recorded.get(id)?.has(site.mutant.id)));
  const ranked = matrix.sites.map((site) => ({ site, rank: isRecorded(site) })).sort((a, b) => b.rank - a.rank);
  await lab.slots.each(ranked, ({ site }) => weakenings.lookForLoss(site));
}

/** Proves a kill for each journey that has failed on something: by an assertion if it can, and one that few others make. */
export async function proveFirstKills({ lab, cast, matrix }: Ground): Promise<void> {
  const crowds = new Map(matrix.sites.map((site) => [site, matrix.having(site, 'killed', 'failed').length]));
  await lab.slots.each(cast.journeys, async (journey) => {
    const rankOf = (site: Site): number =>
      (crowds.get(site) ?? 0) +
      ((matrix.cell(site, journey) as Fall).failure.how === 'assertion' ? 0 : cast.journeys.length);
    const failed = matrix.sites.filter((site) => matrix.cell(site, journey)?.state === 'failed');
    for (const site of failed.sort((a, b) => rankOf(a) - rankOf(b))) {
      if (matrix.killsOf(journey).length === 0) await matrix.prove(site, journey);
    }
    // Run alone, it may reach lines that another journey had left in a cache.
    if (matrix.killsOf(journey).length === 0) await lab.findCompany(journey);
  });
}

/** Tries the journeys that still lack a kill, or one for an assertion, against the mutants that they have not met. */
export async function huntFurther(ground: Ground): Promise<void> {
  const { lab, cast, matrix, assertions, weakenings, planned, spares, recorded, sampled, exact } = ground;
  const lacksKill = (journey: SuiteJourney): boolean =>
    matrix.killsOf(journey).length === 0 && !cast.isStagehand(journey);
  const hasIdleAssertion = (journey: SuiteJourney): boolean =>
    weakenings.openIn(journey).some(({ assertion }) => assertion && !assertions.isDead(assertion));

  async function pursue(site: Site, journeys: Journeys): Promise<void> {
    if (journeys.length === 0) return;
    await matrix.fill(site, journeys, journeys.some(lacksKill) ? journeys.length + 1 : undefined);
    await weakenings.lookForLoss(site);
    for (const journey of journeys) if (lacksKill(journey)) await matrix.prove(site, journey);
  }

  await lab.slots.each(planned, (site) => {
    const needy = matrix.reaching(site).filter((journey) => {
      const state = matrix.cell(site, journey)?.state;
      if (lacksKill(journey)) return !state || state === 'spared';
      return !state && !sampled && weakenings.openIn(journey).length > 0;
    });
    return pursue(site, needy);
  });

  // The lines that few journeys run are the likeliest to be what one of them is about.
  const met = new Map<SuiteJourney, number>();
  const ranked = spares.map((site) => ({ site, journeys: matrix.reaching(site) }));
  await lab.slots.each(
    ranked.sort((a, b) => a.journeys.length - b.journeys.length),
    ({ site, journeys }) => {
      const needy = journeys.filter((journey) => {
        if (!lacksKill(journey) && !hasIdleAssertion(journey)) return false;
        met.set(journey, (met.get(journey) ?? 0) + 1);
        const isAllowed =
          exact || (met.get(journey) ?? 0) <= mostSparesEach || recorded.get(journey.id)?.has(site.mutant.id);
        return isAllowed && !matrix.cell(site, journey);
      });
      return pursue(site, needy);
    },
  );
}

/** Proves enough of the rest to know a small set that keeps every kill, and which kills only one journey makes. */
export async function proveOverlaps({ lab, cast, matrix, exact }: Ground): Promise<void> {
  const killed = matrix.sites.filter((site) => matrix.having(site, 'killed').length > 0);
  await lab.slots.each(killed, (site) =>
    matrix.fill(
      site,
      matrix.reaching(site).filter((one) => !matrix.cell(site, one)),
    ),
  );

  const falls = cast.journeys.map((journey) => {
    const kills = new Set(killed.filter((site) => /^(killed|failed)$/.test(matrix.cell(site, journey)?.state ?? '')));
    return { journey, kills, ms: 0 };
  });
  const cover = new Set(smallestCover(falls).map(({ journey }) => journey));
  const unproved = killed.reduce((sum, site) => sum + matrix.having(site, 'failed').length, 0);
  await lab.slots.each(killed, async (site) => {
    const killers = (): Journeys => matrix.having(site, 'killed');
    const failed = matrix.having(site, 'failed');
    for (const journey of [...failed.filter((one) => cover.has(one)), ...failed.filter((one) => !cover.has(one))]) {
      const completesCover = cover.has(journey) && !killers().some((one) => cover.has(one));
      if (exact || unproved <= fewFailures || completesCover || killers().length < 2) await matrix.prove(site, journey);
    }
  });
}
