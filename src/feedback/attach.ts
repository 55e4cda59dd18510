// Finds the mutants that marks are about in today's code, and says what that means for their lines.
import type { Candidate } from '../plan/candidates.js';
import type { Mutant, Suppression } from '../plan/mutant.js';
import type { ParsedSource } from '../plan/parse.js';
import type { Project } from '../project/project.js';
import { linesOf } from '../report/diff.js';
import { groupBy } from '../report/tally.js';
import type { Mark } from './mark.js';
import { readMarks } from './marks.js';
import { candidatesIn, essenceOf, lineOf, neighboursOf, readSource } from './sources.js';

/** Stands where a rule's id would. */
export const markRule = 'marked-unproductive';

export interface MarkedLine {
  /** The candidates that are marked productive. No rule, comment or other mark takes them. */
  readonly valued: readonly Candidate[];
  /** A candidate that is marked unproductive. It takes the rest of its line with it. */
  readonly dismissed?: { readonly mutant: Mutant } & Suppression;
}

export interface FileMarks {
  markOn(candidate: Candidate): Mark | undefined;
  onLine(candidates: readonly Candidate[]): MarkedLine;
}

export interface Marks {
  inFile(parsed: ParsedSource): FileMarks;
}

export function attachMarks(project: Pick<Project, 'dir'>, marks: readonly Mark[] = readMarks(project)): Marks {
  const byId = new Map(marks.map((mark) => [mark.mutant.id, mark]));
  const byBreak = groupBy(marks, ({ mutant }) => breakOf(mutant));
  const idsByFile = new Map<string, Set<string> | undefined>();

  /** Undefined if the file is gone. */
  function idsIn(file: string): Set<string> | undefined {
    if (!idsByFile.has(file)) {
      const parsed = readSource(project, file);
      idsByFile.set(file, parsed && new Set(candidatesIn(parsed).map(({ mutant }) => mutant.id)));
    }
    return idsByFile.get(file);
  }

  function inFile({ path, source }: ParsedSource): FileMarks {
    const lines = marks.length > 0 ? linesOf(source) : [];

    /** An id changes when its line moves to another function or file. */
    function hasMoved({ mutant: { id, file }, code, uniqueIn, neighbours }: Mark, line: number): boolean {
      if (essenceOf(code) !== essenceOf(lines[line - 1] ?? '')) return false;
      const isUnique = uniqueIn === 'app' || (uniqueIn === 'file' && file === path);
      const isRenamed = () => neighbours === neighboursOf(lines, line) && (file === path || !idsIn(file));
      return (isUnique || isRenamed()) && !idsIn(file)?.has(id);
    }

    const markOn = (candidate: Candidate) =>
      byId.get(candidate.mutant.id) ??
      byBreak.get(breakOf(candidate.mutant))?.find((mark) => hasMoved(mark, lineOf(candidate)));

    function onLine(candidates: readonly Candidate[]): MarkedLine {
      if (marks.length === 0) return { valued: [] };
      const valued = candidates.filter((candidate) => markOn(candidate)?.word === 'productive');
      const first = candidates.find((candidate) => markOn(candidate)?.word === 'unproductive');
      if (!first) return { valued };
      const reason = markOn(first)?.reason ?? 'A reviewer marked it unproductive.';
      return { valued, dismissed: { mutant: first.mutant, rule: markRule, reason } };
    }
    return { markOn, onLine };
  }

  return { inFile };
}

function breakOf({ operator, description, original }: Mark['mutant']): string {
  return [operator, description, essenceOf(original)].join('\n');
}
