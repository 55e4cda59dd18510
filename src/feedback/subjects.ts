// Describes a mutant for its mark, with enough of its code to outlive the line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { linesOf } from '../base/text.js';
import { findCandidates } from '../candidates/candidates.js';
import { attachMarks } from '../marks/attach.js';
import type { Mark, Subject } from '../marks/mark.js';
import { readMarks } from '../marks/marks.js';
import { essenceOf, excerpt, neighboursOf } from '../marks/sources.js';
import type { Mutant } from '../model/mutant.js';
import { listAppFiles } from '../project/changes.js';
import type { Project } from '../project/project.js';
import { parseSource } from '../syntax/parse.js';
import { traitsOf } from './traits.js';

export interface Markable {
  readonly subject: Subject;
  /** The mark that it has now. */
  readonly mark?: Mark;
}

/** `source` is the text of the file from which the mutant was planned, which may have changed since. */
export type Describe = (mutant: Mutant, source: string) => Promise<Markable>;

export function describer(project: Project): Describe {
  let repeated: Promise<ReadonlySet<string>> | undefined;

  return async (mutant, source) => {
    const { id, file, operator, description, original, replacement, location } = mutant;
    const parsed = parseSource(file, source);
    const candidate = findCandidates(parsed, [location.start.line]).find((found) => found.mutant.id === id);
    const lines = linesOf(source);
    const code = excerpt(lines[location.start.line - 1] ?? '');
    const recursInFile = lines.filter((line) => essenceOf(line) === essenceOf(code)).length > 1;
    repeated ??= repeatedLines(project);
    const subject: Subject = {
      mutant: { id, file, operator, description, original: excerpt(original), replacement: excerpt(replacement) },
      code,
      uniqueIn: recursInFile ? 'nowhere' : (await repeated).has(essenceOf(code)) ? 'file' : 'app',
      neighbours: neighboursOf(lines, location.start.line),
      traits: candidate ? traitsOf(project, parsed, candidate) : [],
    };
    const marks = readMarks(project);
    const mark = candidate
      ? attachMarks(project, marks).inFile(parsed).markOn(candidate)
      : marks.find((one) => one.mutant.id === id);
    return { subject, mark };
  };
}

async function repeatedLines(project: Project): Promise<Set<string>> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const path of await listAppFiles(project)) {
    for (const line of linesOf(readFileSync(join(project.dir, path), 'utf8')).map(essenceOf)) {
      (seen.has(line) ? repeated : seen).add(line);
    }
  }
  return repeated;
}
