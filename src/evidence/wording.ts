// The sentences that `evidence.md` and the terminal share. They are printable, but not yet escaped for Markdown.
import { count, numeral } from '../base/text.js';
import type { ComparedJourney, Evidence, JourneyChange, Totals } from './evidence.js';
import { having } from './readiness.js';

export const headlines: Record<Evidence['outcome'], string> = {
  ready: 'Ready for review.',
  'not-ready': 'Not ready.',
  untrusted: 'Not established: this run cannot show whether the change is ready.',
};

/** The parts of the regression, in the order of their weight. */
export function regressionParts({ journeys }: Evidence): { title: string; journeys: ComparedJourney[] }[] {
  const part = (title: string, ...findings: JourneyChange[]) => ({ title, journeys: having(journeys, ...findings) });
  const recovered = having(journeys, 'passes', 'fail-to-pass', 'unproven').filter(({ before, after }) =>
    [before, after].some((result) => result?.status === 'passed' && result.failure),
  );
  return [
    part('New failures', 'new-failure'),
    part('Known failures, unchanged', 'known-failure'),
    part('Removed or skipped', 'removed', 'newly-skipped'),
    part('Flaky', 'flaky'),
    { title: 'Infrastructure failures', journeys: [...having(journeys, 'infrastructure'), ...recovered] },
  ];
}

/** The totals differ where the change adds or removes journeys, so each says whose it counts. */
export function describeTotals({ totals, journeys, trusted }: Evidence): string {
  const share = ({ passed, total }: Totals) => `${numeral(passed)} of ${numeral(total)} passed`;
  const skipped = journeys.filter(({ after }) => after?.status === 'skipped').length;
  const base = totals.base ? share(totals.base) : 'could not be run';
  const change = `${share(totals.change)}${skipped > 0 ? `, ${numeral(skipped)} skipped` : ''}`;
  const [ofChange, ofBase] = trusted ? ['The trusted', 'The trusted'] : ["The change's", "The base's own"];
  return `${ofChange} journeys on the change: ${change}. ${ofBase} journeys on the base: ${base}.`;
}

export function describeProof({ journeys, change }: Evidence): string {
  const covering = journeys.filter(({ covers }) => covers).length;
  if (change.refactor) return `${count(covering, 'journey')} ${covering === 1 ? 'covers' : 'cover'} the touched code.`;
  const proofs = having(journeys, 'fail-to-pass').length;
  if (proofs > 1) return `${numeral(proofs)} journeys fail on the base and pass on the change.`;
  return `${proofs === 0 ? 'No' : '1'} journey fails on the base and passes on the change.`;
}
