// Finds the mutants that marks are about in today's code, and says what that means for their lines.

import { groupBy } from '../base/collections.js';
import { linesOf } from '../base/text.js';
import type { Candidate } from '../candidates/candidates.js';
import type { Mutant, Suppression } from '../model/mutant.js';
import type { Project } from '../project/project.js';
import type { ParsedSource } from '../syntax/parse.js';
import type { Mark } from './mark.js';
import { readMarks } from './marks.js';
import { candidatesIn, essenceOf, lineOf, neighboursOf, readSource } from './sources.js';

/** What reports give as the rule's id for a line that a mark suppresses. */
export const markRule = 'marked-unproductive';

export interface MarkedLine {
  /** The candidates that a reviewer has marked as worth trying. No rule, comment or other mark suppresses them. */
  readonly markedProductive: readonly Candidate[];
  /** A candidate that a reviewer has marked as not worth trying. It suppresses its whole line. */
  readonly dismissed?: { readonly mutant: Mutant } & Suppression;
}

export interface FileMarks {
  markOn(candidate: Pick<Candidate, 'mutant'>): Mark | undefined;
  onLine(candidates: readonly Candidate[]): MarkedLine;
}

export interface Marks {
  inFile(file: Pick<ParsedSource, 'path' | 'source'>): FileMarks;
}

/** `read` gives the code in which the marks are looked for. By default that is the working tree. */
export function attachMarks(
  project: Pick<Project, 'dir'>,
  marks: readonly Mark[] = readMarks(project),
  read = (path: string): ParsedSource | undefined => readSource(project, path),
): Marks {
  const byId = new Map(marks.map((mark) => [mark.mutant.id, mark]));
  const byBreak = groupBy(marks, ({ mutant }) => breakOf(mutant));
  const idsByFile = new Map<string, Set<string> | undefined>();

  /** Undefined if the file is gone. */
  function idsIn(file: string): Set<string> | undefined {
    if (!idsByFile.has(file)) {
      const parsed = read(file);
      idsByFile.set(file, parsed && new Set(candidatesIn(parsed).map(({ mutant }) => mutant.id)));
    }
    return idsByFile.get(file);
  }

  function inFile({ path, source }: Pick<ParsedSource, 'path' | 'source'>): FileMarks {
    const lines = marks.length > 0 ? linesOf(source) : [];

    /** A mutant's id changes when its line moves to another function or file, so the line is then matched by its text. */
    function hasMoved({ mutant: { id, file }, code, uniqueIn, neighbours }: Mark, line: number): boolean {
      if (essenceOf(code) !== essenceOf(lines[line - 1] ?? '')) return false;
      const isUnique = uniqueIn === 'app' || (uniqueIn === 'file' && file === path);
      const isRenamed = () => neighbours === neighboursOf(lines, line) && (file === path || !idsIn(file));
      return (isUnique || isRenamed()) && !idsIn(file)?.has(id);
    }

    const markOn = (candidate: Pick<Candidate, 'mutant'>) =>
      byId.get(candidate.mutant.id) ??
      byBreak.get(breakOf(candidate.mutant))?.find((mark) => hasMoved(mark, lineOf(candidate)));

    function onLine(candidates: readonly Candidate[]): MarkedLine {
      if (marks.length === 0) return { markedProductive: [] };
      const markedProductive = candidates.filter((candidate) => markOn(candidate)?.word === 'productive');
      const first = candidates.find((candidate) => markOn(candidate)?.word === 'unproductive');
      if (!first) return { markedProductive };
      const reason = markOn(first)?.reason ?? 'A reviewer marked it unproductive.';
      return { markedProductive, dismissed: { mutant: first.mutant, rule: markRule, reason } };
    }
    return { markOn, onLine };
  }

  return { inFile };
}

function breakOf({ operator, description, original }: Mark['mutant']): string {
  return [operator, description, essenceOf(original)].join('\n');
}
