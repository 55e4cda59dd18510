// The search for kills that the verdicts alone do not give: one for each journey, and one for each assertion.

import { sumBy } from '../base/collections.js';
import type { Journeys } from '../runners/dependencies.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { Site } from '../slot/sites.js';
import { smallestCover } from './cover.js';
import type { ObservedFailure } from './matrix.js';
import type { AuditState } from './state.js';

const mostAlternativesEach = 30;
/** A matrix with no more failures than this left is proved whole. */
const fewFailures = 40;

/** Tries the suite mutants against what the matrix holds so far, the ledger's kills first. */
export async function searchInMatrix({ engine, audited, matrix, weakenings, recorded }: AuditState): Promise<void> {
  const isRecorded = (site: Site): number =>
    Number(audited.journeys.some(({ id }) => recorded.get(id)?.has(site.mutant.id)));
  const ranked = matrix.sites.map((site) => ({ site, rank: isRecorded(site) })).sort((a, b) => b.rank - a.rank);
  await engine.each(ranked, ({ site }) => weakenings.lookForLoss(site));
}

/** Proves a kill for each journey that has failed on something: by an assertion if it can, and one that few others make. */
export async function proveFirstKills({ engine, observer, audited, matrix }: AuditState): Promise<void> {
  const failureCounts = new Map(matrix.sites.map((site) => [site, matrix.having(site, 'killed', 'failed').length]));
  await engine.each(audited.journeys, async (journey) => {
    const rankOf = (site: Site): number =>
      (failureCounts.get(site) ?? 0) +
      ((matrix.cell(site, journey) as ObservedFailure).failure.how === 'assertion' ? 0 : audited.journeys.length);
    const failed = matrix.sites.filter((site) => matrix.cell(site, journey)?.state === 'failed');
    for (const site of failed.sort((a, b) => rankOf(a) - rankOf(b))) {
      if (matrix.killsOf(journey).length === 0) await matrix.prove(site, journey);
    }
    // Run alone, it may reach lines that another journey had left in a cache.
    if (matrix.killsOf(journey).length === 0) await observer.findNeeds(journey);
  });
}

/** Tries the journeys that still lack a kill, or one for an assertion, against the mutants that they have not met. */
export async function searchFurther(state: AuditState): Promise<void> {
  const { engine, audited, matrix, assertions, weakenings, planned, alternatives, recorded, sampled } = state;
  const lacksKill = (journey: SuiteJourney): boolean =>
    matrix.killsOf(journey).length === 0 && !audited.isSetupJourney(journey);
  const hasIdleAssertion = (journey: SuiteJourney): boolean =>
    weakenings.openIn(journey).some(({ assertion }) => assertion && !assertions.isDead(assertion));

  async function tryOn(site: Site, journeys: Journeys): Promise<void> {
    if (journeys.length === 0) return;
    await matrix.fill(site, journeys, journeys.some(lacksKill) ? journeys.length + 1 : undefined);
    await weakenings.lookForLoss(site);
    for (const journey of journeys) if (lacksKill(journey)) await matrix.prove(site, journey);
  }

  await engine.each(planned, (site) => {
    const lacking = matrix.reaching(site).filter((journey) => {
      const cell = matrix.cell(site, journey);
      if (lacksKill(journey)) return !cell || cell.state === 'spared';
      return !cell && !sampled && weakenings.openIn(journey).length > 0;
    });
    return tryOn(site, lacking);
  });

  // The lines that few journeys run are the likeliest to be what one of them is about.
  const met = new Map<SuiteJourney, number>();
  const ranked = alternatives.map((site) => ({ site, journeys: matrix.reaching(site) }));
  await engine.each(
    ranked.sort((a, b) => a.journeys.length - b.journeys.length),
    ({ site, journeys }) => {
      const lacking = journeys.filter((journey) => {
        if (!lacksKill(journey) && !hasIdleAssertion(journey)) return false;
        met.set(journey, (met.get(journey) ?? 0) + 1);
        const isAllowed =
          engine.setup.exact ||
          (met.get(journey) ?? 0) <= mostAlternativesEach ||
          recorded.get(journey.id)?.has(site.mutant.id);
        return isAllowed && !matrix.cell(site, journey);
      });
      return tryOn(site, lacking);
    },
  );
}

/** Proves enough of the rest to know a small set that keeps every kill, and which kills only one journey makes. */
export async function proveOverlaps({ engine, audited, matrix }: AuditState): Promise<void> {
  const killed = matrix.sites.filter((site) => matrix.having(site, 'killed').length > 0);
  await engine.each(killed, (site) => matrix.fill(site, matrix.untried(site)));

  const failures = audited.journeys.map((journey) => {
    const kills = new Set(killed.filter((site) => /^(killed|failed)$/.test(matrix.cell(site, journey)?.state ?? '')));
    return { journey, kills, ms: 0 };
  });
  const cover = new Set(smallestCover(failures).map(({ journey }) => journey));
  const unproved = sumBy(killed, (site) => matrix.having(site, 'failed').length);
  await engine.each(killed, async (site) => {
    const killers = (): Journeys => matrix.having(site, 'killed');
    const failed = matrix.having(site, 'failed');
    for (const journey of [...failed.filter((one) => cover.has(one)), ...failed.filter((one) => !cover.has(one))]) {
      const completesCover = cover.has(journey) && !killers().some((one) => cover.has(one));
      if (engine.setup.exact || unproved <= fewFailures || completesCover || killers().length < 2)
        await matrix.prove(site, journey);
    }
  });
}
