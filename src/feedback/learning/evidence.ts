// Sets each mark beside its mutant in today's code. A mark whose line is gone speaks from its own record.

import type { Rule } from '../../arid/rule.js';
import { groupBy } from '../../base/collections.js';
import { linesOf } from '../../base/text.js';
import { type Candidate, findCandidates } from '../../candidates/candidates.js';
import { attachMarks, type FileMarks } from '../../marks/attach.js';
import type { Mark } from '../../marks/mark.js';
import { candidatesIn, essenceOf, lineOf, readSource, suppressionsIn } from '../../marks/sources.js';
import type { Trait } from '../../marks/trait.js';
import type { Project } from '../../project/project.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { traitsOf } from '../traits.js';
import { applyDrafts } from './draft-rule.js';

export interface Example {
  readonly mark: Mark;
  /** The same for marks on one line. */
  readonly line: string;
  readonly traits: readonly Trait[];
  readonly today?: { readonly parsed: ParsedSource; readonly candidate: Candidate };
}

export function examplesOf(project: Project, marks: readonly Mark[]): Example[] {
  const attached = attachMarks(project, marks);
  return [...groupBy(marks, ({ mutant }) => mutant.file)].flatMap(([file, inFile]) => {
    const parsed = readSource(project, file);
    const candidates = parsed && candidatesOf(inFile, parsed, attached.inFile(parsed));
    return inFile.map((mark): Example => {
      const candidate = candidates?.get(mark);
      if (!parsed || !candidate) {
        return { mark, line: `${file} ${mark.neighbours} ${mark.code}`, traits: mark.traits };
      }
      const traits = traitsOf(project, parsed, candidate);
      return { mark, line: `${file}:${lineOf(candidate)}`, traits, today: { parsed, candidate } };
    });
  });
}

/** Most marked lines still read as they did, which saves working out every candidate of the file. */
function candidatesOf(marks: readonly Mark[], parsed: ParsedSource, { markOn }: FileMarks): Map<unknown, Candidate> {
  const byMark = (candidates: Candidate[]) => new Map(candidates.map((candidate) => [markOn(candidate), candidate]));
  const codes = new Set(marks.map(({ code }) => essenceOf(code)));
  const lines = linesOf(parsed.source).flatMap((text, index) => (codes.has(essenceOf(text)) ? index + 1 : []));
  const found = byMark(findCandidates(parsed, lines));
  return marks.every((mark) => found.has(mark)) ? found : byMark(candidatesIn(parsed));
}

/** The examples whose mutants these rules take in today's code. */
export function takenBy(project: Project, rules: readonly Rule[], examples: readonly Example[]): Example[] {
  const applied = applyDrafts(project, rules);
  return examples.filter(({ today }) => {
    const suppression = today && suppressionsIn(applied, today.parsed)(today.candidate);
    return rules.some(({ id }) => id === suppression?.rule);
  });
}

export function countLines(examples: readonly Example[]): number {
  return new Set(examples.map(({ line }) => line)).size;
}
