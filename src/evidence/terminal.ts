// What `evidence` prints after the run's own report. The verdict comes last, so that it is on screen when the output stops.

import { capped, numeral, oneLine } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import { indent, paintFor, type TerminalStyle } from '../report/terminal-mutant.js';
import { describeChangesSeen, listChangesSeen } from './changes-wording.js';
import type { ComparedJourney, Evidence } from './evidence.js';
import { having } from './readiness.js';
import { describeProof, describeTotals, headlines, regressionParts } from './wording.js';

/** The text has no final line break. */
export function renderEvidenceBrief(evidence: Evidence, style: TerminalStyle): string {
  const paint = paintFor(style);
  const names = (journeys: readonly ComparedJourney[]) =>
    indent(capped(journeys, 10, (one) => `· ${journeyName(one)}`));
  const proofs = evidence.change.refactor ? [] : having(evidence.journeys, 'fail-to-pass');
  const parts = regressionParts(evidence).filter(({ journeys }) => journeys.length > 0);
  const tint = evidence.outcome === 'ready' ? paint.green : paint.red;
  return [
    paint.bold('Evidence'),
    ...indent([
      describeProof(evidence),
      ...names(proofs),
      describeTotals(evidence),
      ...parts.flatMap(({ title, journeys }) => [`${title} (${numeral(journeys.length)})`, ...names(journeys)]),
      describeChangesSeen(evidence),
      ...indent(capped(listChangesSeen(evidence), 5, ({ sentence }) => `· ${sentence}`)),
      paint.dim('In full, with what was not verified: .waylay/out/evidence.md'),
    ]),
    '',
    tint(paint.bold(headlines[evidence.outcome])),
    ...indent(evidence.reasons.map((reason) => oneLine(reason, 2000))),
  ].join('\n');
}
