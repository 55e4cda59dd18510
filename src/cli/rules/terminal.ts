// Puts the rules, and their word on a line, into text for the terminal.

import type { Rules } from '../../arid/index.js';
import type { Matches } from '../../arid/matches.js';
import { numeral, oneLine, printable } from '../../base/text.js';
import { heldBackWording, type LineAccount } from '../../model/mutant.js';
import type { SkippedFile } from '../../project/change.js';
import type { ExplainedLine } from './explain.js';

export function renderRules({ active, disabled }: Rules, { lines, unreadable }: Matches): string {
  const matched = (id: string) => numeral(lines.get(id) ?? 0);
  const fromComments = [...lines.keys()].filter((id) => !active.some((rule) => rule.id === id)).sort();
  const rows = [
    ['Rule', 'From', 'Lines', 'Reason'],
    ...active.map(({ id, source, reason }) => [id, source, matched(id), oneLine(reason)]),
    ...fromComments.map((id) => [id, 'comments', matched(id), 'Each comment gives its own.']),
    ...disabled.map(({ id, source }) => [id, source, 'off', 'Turned off by "disableRules" in the config.']),
  ];
  const idle = active.filter(({ id, source }) => source !== 'built-in' && !lines.has(id));
  const notes = [
    ...idle.map(({ id, file, line }) => `${printable(file)}:${line}: ${id} matches nothing. Correct it, or remove it.`),
    ...unreadable.map(({ path, reason }) => `${printable(path)} was not counted: ${oneLine(reason)}`),
  ];
  return [table(rows), notes.join('\n')].filter(Boolean).join('\n\n');
}

export function renderExplanation({ active }: Rules, explained: ExplainedLine | SkippedFile): string {
  if ('kind' in explained) return `${printable(explained.path)} gets no mutants: ${oneLine(explained.reason)}.`;
  const { path, text, account, candidates, calls } = explained;
  const used = active.filter(({ id }) => candidates.some(({ suppression }) => suppression?.rule === id));
  const sections = {
    Candidates: candidates.map(({ mutant, suppression }) => [
      mutant.operator,
      oneLine(mutant.description, 60),
      suppression?.rule ?? 'not arid',
    ]),
    Rules: used.map(({ id, source, file, line }) => [id, source, `${printable(file)}:${line}`]),
    'Names of the calls': calls.map((names) => [oneLine(names.join('  '), 400)]),
  };
  return [
    `${printable(path)}:${account.line} ${outcomeOf(account)}\n  ${oneLine(text)}`,
    ...Object.entries(sections).flatMap(([title, rows]) => (rows.length > 0 ? `${title}\n${table(rows, '  ')}` : [])),
  ].join('\n\n');
}

function outcomeOf(account: LineAccount): string {
  switch (account.kind) {
    case 'arid':
      return `is arid, by ${account.rule}: ${oneLine(account.reason)}`;
    case 'mutated':
      return 'is not arid, and gets a mutant.';
    case 'guarded':
      return 'is not arid, but the compiler rejects every break of it.';
    case 'held-back': {
      const { reason, remedy } = heldBackWording[account.protects];
      return `is held back: ${reason}. ${remedy}`;
    }
    case 'nothing':
      return `has nothing to break: ${oneLine(account.reason)}.`;
  }
}

function table(rows: readonly (readonly string[])[], indent = ''): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}
