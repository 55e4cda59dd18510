// What `evidence` prints after the run's own report. The verdict comes last, where the eye is when the output stops.
import { indent, type Look, paintFor } from '../report/terminal-mutant.js';
import { capped, numeral, oneLine } from '../report/text.js';
import { journeyName } from '../report/wording.js';
import type { ComparedJourney, Evidence } from './evidence.js';
import { having } from './readiness.js';
import { describeProof, describeTotals, headlines, lanesOf } from './wording.js';

/** The text has no final line break. */
export function renderEvidenceBrief(evidence: Evidence, look: Look): string {
  const paint = paintFor(look);
  const names = (journeys: readonly ComparedJourney[]) =>
    indent(capped(journeys, 10, (one) => `· ${journeyName(one)}`));
  const proofs = evidence.change.refactor ? [] : having(evidence.journeys, 'fail-to-pass');
  const lanes = lanesOf(evidence).filter(({ journeys }) => journeys.length > 0);
  const tint = evidence.outcome === 'ready' ? paint.green : paint.red;
  return [
    paint.bold('Evidence'),
    ...indent([
      describeProof(evidence),
      ...names(proofs),
      describeTotals(evidence),
      ...lanes.flatMap(({ title, journeys }) => [`${title} (${numeral(journeys.length)})`, ...names(journeys)]),
      paint.dim('In full, with what was not verified: .waylay/out/evidence.md'),
    ]),
    '',
    tint(paint.bold(headlines[evidence.outcome])),
    ...indent(evidence.reasons.map((reason) => oneLine(reason, 2000))),
  ].join('\n');
}
