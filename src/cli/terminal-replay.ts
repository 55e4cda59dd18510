// What `replay` prints.

import { duration, linesOf, messageLines } from '../base/text.js';
import type { Replay } from '../jobs/replay.js';
import { journeysOf } from '../model/report.js';
import { diffLines, headingOf, indent, paintFor, type TerminalStyle } from '../report/terminal-mutant.js';
import { nameOf, stepName } from '../report/wording.js';

export function renderReplay({ report, mutant, trials, tracesIn }: Replay, style: TerminalStyle): string {
  const paint = paintFor(style);
  const journeys = journeysOf(report);
  const lines = trials.flatMap(({ journey, status, ms, failure }) => [
    `${(status === 'failed' ? paint.red : paint.green)(status)}  ${nameOf(journey, journeys)}  ${paint.dim(duration(ms))}`,
    ...indent(failure?.step ? [`at ${stepName(failure.step)}`] : []),
    ...indent(failure ? messageLines(failure.message, 12) : []),
  ]);
  const source = report.files.find(({ path }) => path === mutant.file)?.source ?? '';
  const failed = trials.some(({ status }) => status === 'failed');
  const passed = trials.some(({ executed }) => executed)
    ? 'Every journey passed with the mutant on.'
    : 'No journey ran the line.';
  return [
    headingOf(mutant, paint),
    ...indent(diffLines({ mutant, lines: linesOf(source) }, paint)),
    '',
    ...lines,
    '',
    failed ? 'A journey failed with the mutant on.' : passed,
    ...(tracesIn
      ? [`Traces, where the runner makes them, are in ${tracesIn}. Open one with \`npx playwright show-trace\`.`]
      : []),
  ].join('\n');
}
