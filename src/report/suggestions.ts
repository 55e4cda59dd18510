// The assertions that `suggest` has put in a report, and how the pages and comments show one.
import { join } from 'node:path';
import { groupBy } from '../base/collections.js';
import { clip, printable } from '../base/text.js';
import { placeOf } from '../model/mutant.js';
import type { JudgedMutant, Report } from '../model/report.js';
import { type Suggestion, suggestionWarning } from '../model/suggestion.js';
import { hasHash, hashOf } from '../twin/file-hash.js';
import { code, fenced, prose } from './markdown.js';
import { type Html, html } from './page/html.js';

/** In place of those that it has. */
export function withSuggestions(
  report: Report,
  suggestionFor: (mutant: JudgedMutant) => Suggestion | undefined,
): Report {
  const files = report.files.map((file) => ({
    ...file,
    mutants: file.mutants.map(({ suggestion: earlier, ...mutant }) => {
      const suggestion = suggestionFor({ ...mutant, suggestion: earlier });
      return suggestion ? { ...mutant, suggestion } : mutant;
    }),
  }));
  return { ...report, files };
}

/** A proof says nothing of a journey, or of a mutant's file, that has been edited since. */
export function withoutStaleSuggestions(dir: string, report: Report): Report {
  const suggested = report.files.filter(({ mutants }) => mutants.some(({ suggestion }) => suggestion));
  if (suggested.length === 0) return report;
  const same = new Set(suggested.flatMap(({ path, source }) => (hasHash(join(dir, path), hashOf(source)) ? path : [])));
  return withSuggestions(report, ({ file, suggestion }) =>
    suggestion && same.has(file) && hasHash(join(dir, suggestion.file), suggestion.fileHash) ? suggestion : undefined,
  );
}

const lineOf = ({ file, line }: Suggestion): string => `${printable(file)}:${line}`;
const diffOf = ({ diff }: Suggestion): string[] => diff.map((line) => clip(printable(line), 400));
const commandFor = (id: string): string => `npx waylay suggest ${printable(id)} --write`;

export function suggestionMarkdown({ id, suggestion }: JudgedMutant, target = 'it'): string[] {
  if (!suggestion) return [];
  return [
    `This assertion at ${code(lineOf(suggestion))} is proved to kill ${target}:`,
    fenced('diff', diffOf(suggestion)),
    `${prose(suggestionWarning)} To add it: ${code(commandFor(id))}`,
  ];
}

/** For the survivors of a hole that the first one's assertion leaves open. */
export function furtherSuggestions(hole: readonly JudgedMutant[]): string[] {
  const [, ...others] = groupBy(hole, ({ suggestion }) =>
    JSON.stringify([suggestion?.file, suggestion?.added]),
  ).values();
  return others.slice(0, 5).flatMap(([mutant]) => suggestionMarkdown(mutant, code(placeOf(mutant))));
}

export function suggestionView({ id, suggestion }: JudgedMutant): Html | undefined {
  if (!suggestion) return undefined;
  const rows = diffOf(suggestion).map(
    (line) =>
      html`<div class="row ${line.startsWith('+') ? 'added' : 'context'}"><span class="number"></span><span class="sign">${line.charAt(0)}</span><code>${line.slice(1)}</code></div>`,
  );
  return html`<div class="proof">
    <p class="label">This assertion at ${lineOf(suggestion)} is proved to kill it</p>
    <div class="code">${rows}</div>
    <p class="quiet">${suggestionWarning} To add it: <code>${commandFor(id)}</code></p>
  </div>`;
}
