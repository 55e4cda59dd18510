// Reads the last run's report back, and finds a mutant in it.
import { z } from 'zod';
import { WaylayError } from '../base/errors.js';
import { capped, oneLine } from '../base/text.js';
import { placeOf } from '../model/mutant.js';
import type { JudgedMutant, Report } from '../model/report.js';
import type { Project } from '../project/project.js';
import { type Format, readStored } from '../project/store.js';
import { withoutStaleSuggestions } from './suggestions.js';
import { verdictNames } from './wording.js';

const position = z.looseObject({ line: z.int(), column: z.int() });
const mutant = z.looseObject({
  id: z.string(),
  file: z.string(),
  location: z.looseObject({ start: position, end: position }),
  range: z.tuple([z.int(), z.int()]),
  original: z.string(),
  replacement: z.string(),
  verdict: z.looseObject({ kind: z.enum(Object.keys(verdictNames)) }),
  reachedBy: z.array(z.string()),
  trials: z.array(z.looseObject({ journey: z.string() })),
});

/** Only waylay writes this file, so checking its main keys is enough to detect one that is truncated or not ours. */
export const outline: Format<object> = {
  version: 1,
  maxMiB: 500,
  remedy: 'Run `npx waylay run` to write it again.',
  schema: z.looseObject({
    outcome: z.looseObject({ kind: z.string() }),
    files: z.array(
      z.looseObject({ path: z.string(), source: z.string(), mutants: z.array(mutant), lines: z.array(z.unknown()) }),
    ),
    journeys: z.array(z.looseObject({ id: z.string(), titlePath: z.array(z.string()) })),
    skipped: z.array(z.unknown()),
    warnings: z.array(z.string()),
  }),
};

export function readReport(project: Pick<Project, 'dir'>): Report {
  const found = readStored(project, 'out/report.json', outline);
  if (!found) throw new WaylayError('There is no report in .waylay/out.', 'Run `npx waylay run` in this folder first.');
  return withoutStaleSuggestions(project.dir, { version: 1, ...found } as Report);
}

/** Takes an id, the start of one, or `FILE:LINE`. */
export function findMutant(report: Pick<Report, 'files'>, idOrPrefix: string): JudgedMutant {
  const given = idOrPrefix.trim();
  const prefix = given.toLowerCase();
  const place = given.replaceAll('\\', '/').replace(/^\.\//, '');
  const mutants = report.files.flatMap((file) => file.mutants);
  const exact = mutants.find(({ id }) => id.toLowerCase() === prefix);
  if (exact) return exact;

  const matches = mutants.filter(
    (one) => (prefix && one.id.toLowerCase().startsWith(prefix)) || placeOf(one) === place,
  );
  const [first, second] = matches;
  if (!first) {
    throw new WaylayError(
      `The last run has no mutant "${oneLine(given)}".`,
      'Take an id from its output or from .waylay/out/report.html, or give FILE:LINE.',
    );
  }
  if (!second) return first;
  const choices = capped(matches, 5, (one) => `${oneLine(one.id)} (${placeOf(one)})`);
  throw new WaylayError(`"${oneLine(given)}" fits ${matches.length} mutants.`, `Choose one: ${choices.join(', ')}.`);
}
