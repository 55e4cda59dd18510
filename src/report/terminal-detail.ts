// What `show` prints: everything that is known of one mutant.

import { duration, messageLines, oneLine, printable } from '../base/text.js';
import type { JourneyResult, JudgedMutant, Report } from '../model/report.js';
import { type JourneysById, journeysOf } from '../model/report.js';
import { describeDifference } from './difference-wording.js';
import { describeOutcome, describeSurvival } from './outcome.js';
import { patchOf } from './patch.js';
import { headingOf, indent, type Paint, paintFor, passedLines, type TerminalStyle } from './terminal-mutant.js';
import { explainWhole, nameOf, replayCommand, verdictNames } from './wording.js';

export function patchFor(report: Report, mutant: JudgedMutant): string {
  return patchOf(report.files.find(({ path }) => path === mutant.file)?.source ?? '', mutant);
}

/** The text has no final line break. */
export function renderMutant(report: Report, mutant: JudgedMutant, style: TerminalStyle): string {
  const paint = paintFor(style);
  const journeys = journeysOf(report);
  return [
    headingOf(mutant, paint),
    `Operator: ${oneLine(mutant.operator)}`,
    '',
    ...patchLines(patchFor(report, mutant), paint),
    '',
    `Verdict: ${paint.bold(verdictNames[mutant.verdict.kind])}`,
    ...indent([explainWhole(mutant.verdict, journeys), ...proofLines(mutant, journeys, paint)]),
    ...(mutant.verdict.kind === 'survived' ? indent([paint.dim(describeSurvival(report))]) : []),
    ...(report.outcome.kind === 'untrusted' ? [paint.red(describeOutcome(report))] : []),
    ...(mutant.trials.length > 0 ? ['', 'Trials:'] : []),
    ...indent(mutant.trials.map((trial) => trialLine(trial, journeys))),
    ...(mutant.verdict.kind === 'suppressed' ? [] : ['', paint.cyan(replayCommand(mutant))]),
  ].join('\n');
}

/** A carriage return at the end of a line is harmless, and without it a patch to a CRLF file would not apply. */
export function patchLines(patch: string, paint: Paint): string[] {
  const colours: Record<string, Paint['red']> = { '-': paint.red, '+': paint.green, '@': paint.cyan };
  return patch
    .slice(0, -1)
    .split('\n')
    .map((line) => {
      const text = printable(line.replace(/\r$/, ''));
      return (colours[line.charAt(0)]?.(text) ?? text) + (line.endsWith('\r') ? '\r' : '');
    });
}

function proofLines({ verdict }: JudgedMutant, journeys: JourneysById, paint: Paint): string[] {
  if (verdict.kind === 'survived') {
    const others = (verdict.otherDifferences ?? []).map((one) => `· ${describeDifference(one, 'the mutant')}`);
    return [
      ...(others.length > 0 ? ['Also:', ...indent(others)] : []),
      ...passedLines(verdict, journeys, Number.POSITIVE_INFINITY, paint),
    ];
  }
  if (verdict.kind !== 'killed') return [];
  const message = messageLines(verdict.message, 40).map((line) => paint.dim(`│ ${line}`.trimEnd()));
  if (verdict.sequence.length === 1) return message;
  const sequence = verdict.sequence.map((id, index) => `${index + 1}. ${nameOf(id, journeys)}`);
  return [...message, 'To see it fail, run these in order on a fresh twin:', ...indent(sequence)];
}

function trialLine({ control, status, executed, ms, journey }: JourneyResult, journeys: JourneysById): string {
  const columns = [(control ? 'control' : 'mutant').padEnd(7), status.padEnd(7), duration(ms).padStart(6)];
  return `${columns.join(' ')}  ${nameOf(journey, journeys)}${control || executed ? '' : ' (the line did not run)'}`;
}
