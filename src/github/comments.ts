// The text of waylay's comments, each within GitHub's limit.

import { oneLine } from '../base/text.js';
import type { Subject } from '../marks/mark.js';
import { type JourneysById, journeysOf, type Report } from '../model/report.js';
import type { Killed, Survived } from '../model/verdict.js';
import { holesToShow } from '../report/holes.js';
import { blocksOf, prose, within } from '../report/markdown.js';
import { describeSurvival } from '../report/outcome.js';
import type { ShownMutant } from '../report/shown-mutants.js';
import { holeMarkdown, mutantMarkdown, renderSummary } from '../report/summary.js';
import { explainWhole } from '../report/wording.js';
import { tagged } from './comment-tags.js';

/** GitHub counts characters. Counting bytes keeps within its limit however it counts them. */
const maxBytes = 65_536;
const maxEvidenceBytes = 30_000;
const howToMark =
  '<sub>Worth showing? React with 👍 or 👎, or reply `/waylay unproductive <reason>`, and waylay learns from it.</sub>';

export function survivorComment(
  project: string,
  subject: Subject,
  shown: ShownMutant,
  report: Report,
  pageUrl?: URL,
): string {
  const hole = holesToShow(report).find((one) => one.some(({ mutant }) => mutant.id === shown.mutant.id)) ?? [];
  const others = hole.filter(({ mutant }) => mutant.id !== shown.mutant.id);
  const blocks = [
    '**The journeys still pass with this line broken.**',
    ...blocksOf(mutantMarkdown(shown, journeysOf(report), pageUrl)),
    ...holeMarkdown([shown, ...others]),
    prose(describeSurvival(report)),
  ];
  const tag = tagged({ kind: 'survivor', project, subject }, '');
  const room = maxBytes - Buffer.byteLength(tag + howToMark) - 2;
  return (
    tag + [...within(room, blocks, `_\`npx waylay show ${subject.mutant.id}\` has the rest._`), howToMark].join('\n\n')
  );
}

export function statusComment(project: string, verdict: Killed | Survived, journeys: JourneysById): string {
  const news = verdict.kind === 'killed' ? 'This mutant is now killed.' : 'This mutant survives again.';
  const text = `**${news}** ${prose(explainWhole(verdict, journeys))}`;
  return tagged({ kind: 'status', project, verdict: verdict.kind }, text);
}

/** `notes` are Markdown, and so is `evidence`. */
export function summaryComment(
  project: string,
  report: Report,
  notes: readonly string[],
  evidence = '',
  pageUrl?: URL,
): string {
  const tag = tagged({ kind: 'summary', project }, '');
  const after = [
    ...(project === '.' ? [] : [`For ${prose(oneLine(project))}.`]),
    ...notes,
    ...within(maxEvidenceBytes, blocksOf(evidence), '_The rest is in `.waylay/out/evidence.md`._'),
  ]
    .map((block) => `\n${block}\n`)
    .join('');
  return tag + renderSummary(report, maxBytes - Buffer.byteLength(tag + after), pageUrl) + after;
}
