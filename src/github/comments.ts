// The text of waylay's comments, each within GitHub's limit.
import type { Subject } from '../feedback/mark.js';
import type { Finding, Journeys } from '../report/findings.js';
import { blocksOf, prose, within } from '../report/markdown.js';
import type { Report } from '../report/report.js';
import { renderFinding, renderSummary } from '../report/summary.js';
import { oneLine } from '../report/text.js';
import { explainWhole } from '../report/wording.js';
import type { Killed, Survived } from '../trials/verdict.js';
import { labelled } from './labels.js';

/** GitHub counts characters. Counting bytes keeps within its limit however it counts them. */
const maxBytes = 65_536;
const maxEvidenceBytes = 30_000;
const howToMark =
  '<sub>Worth showing? React with 👍 or 👎, or reply `/waylay unproductive <reason>`, and waylay learns from it.</sub>';

export function survivorComment(project: string, subject: Subject, finding: Finding, journeys: Journeys): string {
  const blocks = ['**The journeys still pass with this line broken.**', ...blocksOf(renderFinding(finding, journeys))];
  const label = labelled({ kind: 'survivor', project, subject }, '');
  const room = maxBytes - Buffer.byteLength(label + howToMark) - 2;
  return (
    label +
    [...within(room, blocks, `_\`npx waylay show ${subject.mutant.id}\` has the rest._`), howToMark].join('\n\n')
  );
}

export function statusComment(project: string, verdict: Killed | Survived, journeys: Journeys): string {
  const news = verdict.kind === 'killed' ? 'This mutant is now killed.' : 'This mutant survives again.';
  const text = `**${news}** ${prose(explainWhole(verdict, journeys))}`;
  return labelled({ kind: 'status', project, verdict: verdict.kind }, text);
}

/** `notes` are Markdown, and so is `evidence`. */
export function summaryComment(project: string, report: Report, notes: readonly string[], evidence = ''): string {
  const label = labelled({ kind: 'summary', project }, '');
  const after = [
    ...(project === '.' ? [] : [`For ${prose(oneLine(project))}.`]),
    ...notes,
    ...within(maxEvidenceBytes, blocksOf(evidence), '_The rest is in `.waylay/out/evidence.md`._'),
  ]
    .map((block) => `\n${block}\n`)
    .join('');
  return label + renderSummary(report, maxBytes - Buffer.byteLength(label + after)) + after;
}
