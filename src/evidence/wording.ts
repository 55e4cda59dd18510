// The sentences that `evidence.md` and the terminal share. They are printable, but not yet escaped for Markdown.
import { count, numeral } from '../report/text.js';
import type { ComparedJourney, Evidence, Finding, Totals } from './evidence.js';
import { having } from './readiness.js';

export const headlines: Record<Evidence['outcome'], string> = {
  ready: 'Ready for review.',
  'not-ready': 'Not ready.',
  untrusted: 'Not established: this run cannot be trusted.',
};

/** The parts of the regression, in the order of their weight. */
export function lanesOf({ journeys }: Evidence): { title: string; journeys: ComparedJourney[] }[] {
  const lane = (title: string, ...findings: Finding[]) => ({ title, journeys: having(journeys, ...findings) });
  const recovered = having(journeys, 'passes', 'fail-to-pass', 'unproven').filter(({ before, after }) =>
    [before, after].some((result) => result?.status === 'passed' && result.failure),
  );
  return [
    lane('New failures', 'new-failure'),
    lane('Known failures, unchanged', 'known-failure'),
    lane('Removed or skipped', 'removed', 'newly-skipped'),
    lane('Flaky', 'flaky'),
    { title: 'Infrastructure failures', journeys: [...having(journeys, 'infrastructure'), ...recovered] },
  ];
}

export function describeTotals({ totals, journeys }: Evidence): string {
  const share = ({ passed, total }: Totals) => `${numeral(passed)} of ${numeral(total)} passed`;
  const skipped = journeys.filter(({ after }) => after?.status === 'skipped').length;
  const base = totals.base ? share(totals.base) : 'could not be run';
  return `Change: ${share(totals.change)}${skipped > 0 ? `, ${numeral(skipped)} skipped` : ''}. Base: ${base}.`;
}

export function describeProof({ journeys, change }: Evidence): string {
  const covering = journeys.filter(({ covers }) => covers).length;
  if (change.refactor) return `${count(covering, 'journey')} ${covering === 1 ? 'covers' : 'cover'} the touched code.`;
  const proofs = having(journeys, 'fail-to-pass').length;
  if (proofs > 1) return `${numeral(proofs)} journeys fail on the base and pass on the change.`;
  return `${proofs === 0 ? 'No' : '1'} journey fails on the base and passes on the change.`;
}
