// The table of `--checks`, in words that the terminal, Markdown and the page share.

import { count, duration, numeral, oneLine } from '../base/text.js';
import { placeOf } from '../model/mutant.js';
import type { CheckTable, JudgedMutant, Report } from '../model/report.js';
import { countLines } from '../model/tally.js';
import { prose } from './markdown.js';
import { verdictNames } from './wording.js';

export const checksTitle = 'Which check stops which break';
export const checkColumns = ['Place', 'Mutant', 'Stopped by', 'Cost'] as const;

const whySetAside = { fails: 'it fails without any mutant', flaky: 'it both passed and failed on the same code' };

export function checkRows({ checks, files }: Report): string[][] {
  const mutants = new Map(files.flatMap((file) => file.mutants).map((mutant) => [mutant.id, mutant]));
  return (checks?.rows ?? []).map(({ mutant: id, stop }) => {
    const mutant = mutants.get(id) as JudgedMutant;
    const { kind } = mutant.verdict;
    const missed = kind === 'survived' || kind === 'unreached' ? 'nothing' : 'no check';
    const ending = stop ? [oneLine(stop.name, 60), cost(stop.ms)] : [`${missed} (${verdictNames[kind]})`, ''];
    return [placeOf(mutant), oneLine(mutant.description, 80), ...ending];
  });
}

export function checkNotes({ order, setAside }: CheckTable, files: Report['files']): string[] {
  const { guarded } = countLines(files);
  const names = order.map(({ name, ms }) => `${oneLine(name, 60)} (${cost(ms)})`);
  return [
    `Cheapest first: ${[...names, 'then the journeys'].join(', ')}.`,
    ...setAside.map(({ name, why, message }) =>
      `${oneLine(name, 60)} is set aside: ${whySetAside[why]}. ${oneLine(message, 300)}`.trim(),
    ),
    ...(guarded > 0 ? [`No row for ${count(guarded, 'line')} whose every break the build would reject.`] : []),
  ];
}

/** Blocks of Markdown. */
export function checksMarkdown(report: Report, maxRows = 50): string[] {
  if (!report.checks) return [];
  const rows = checkRows(report);
  const table = [checkColumns, checkColumns.map(() => '---'), ...rows.slice(0, maxRows).map((row) => row.map(prose))];
  return [
    table.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    ...(rows.length > maxRows ? [`… and ${numeral(rows.length - maxRows)} more in the full report.`] : []),
    ...checkNotes(report.checks, report.files).map(prose),
  ];
}

/** Lines for the terminal. */
export function checksText(report: Report, maxRows = 50): string[] {
  if (!report.checks) return [];
  const rows = checkRows(report);
  const table = [checkColumns, ...rows.slice(0, maxRows)];
  const widths = checkColumns.map((_, column) => Math.max(...table.map((cells) => cells[column]?.length ?? 0)));
  const aligned = (cells: readonly string[]) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return [
    ...table.map((cells) => aligned(cells).join('  ').trimEnd()),
    ...(rows.length > maxRows ? [`… and ${numeral(rows.length - maxRows)} more in the full report`] : []),
    ...checkNotes(report.checks, report.files),
  ];
}

function cost(ms: number): string {
  return ms < 1000 ? `${ms}ms` : duration(ms);
}
