// Decides which survivors get a comment, and on which line of the pull request's diff.

import { groupBy } from '../base/collections.js';
import type { JudgedMutant, ReportedFile } from '../model/report.js';
import { gitAnswer } from '../project/git.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { holeOf } from '../report/holes.js';
import type { PullFile } from './pull-request.js';

export const commentsPerFile = 7;

export interface PlacedMutant {
  readonly mutant: JudgedMutant;
  readonly source: string;
  readonly path: string;
  readonly line: number;
}

export function capOf(files: readonly PullFile[]): number {
  const changed = files.filter(({ filename, status }) => status !== 'removed' && !/(^|\/)\.waylay\//.test(filename));
  return commentsPerFile * changed.length;
}

/** Those of the file's `mutants` whose lines the diff shows. GitHub refuses a whole review for one that it does not. */
export async function placeInDiff(
  project: Project,
  { path: file, source, mutants }: Pick<ReportedFile, 'path' | 'source' | 'mutants'>,
  files: readonly PullFile[],
  head: string,
): Promise<PlacedMutant[]> {
  const path = repositoryPath(project, file);
  const shown = linesShownBy(files.find(({ filename }) => filename === path)?.patch ?? '');
  if (shown.size === 0 || mutants.length === 0) return [];
  // A run on a merge commit, or one from before the last push, has other line numbers than the diff.
  const isHead = (await gitAnswer(project.repository, 'cat-file', 'blob', `${head}:${path}`)) === source.trim();
  const texts = source.split('\n').map((text) => text.trim());
  const inDiff = groupBy(shown, ([, text]) => text);
  return mutants.flatMap((mutant) => {
    const own = source.slice(0, mutant.range[0]).split('\n').length;
    const text = texts[own - 1] ?? '';
    const isUnique = inDiff.get(text)?.length === 1 && texts.indexOf(text) === texts.lastIndexOf(text);
    const line = isHead || shown.get(own) === text ? own : isUnique ? inDiff.get(text)?.[0][0] : undefined;
    return line && shown.has(line) ? [{ mutant, source, path, line }] : [];
  });
}

/** Takes one comment a hole and one a line, and from each file in turn, so that no file uses up the cap alone. */
export function withinCap(placed: readonly PlacedMutant[], room: number): PlacedMutant[] {
  // What a user could have seen comes first, and what only lacks data last.
  const rankOf = ({ mutant: { verdict } }: PlacedMutant): number =>
    verdict.kind !== 'survived' || verdict.difference ? 0 : verdict.why === 'never-differed' ? 2 : 1;
  const ranked = placed.toSorted((a, b) => rankOf(a) - rankOf(b));
  const leads = new Set([...groupBy(ranked, (one) => holeOf(one)?.id ?? one).values()].map(([first]) => first));
  const perHole = placed.filter((one) => leads.has(one));
  const perLine = [...groupBy(perHole, ({ path, line }) => `${line} ${path}`).values()].map(([first]) => first);
  const turns = [...groupBy(perLine, ({ path }) => path).values()].flatMap((inFile) =>
    inFile.sort((a, b) => rankOf(a) - rankOf(b)).map((one, turn) => ({ one, turn })),
  );
  const chosen = new Set(
    turns
      .sort((a, b) => a.turn - b.turn)
      .slice(0, Math.max(0, room))
      .map(({ one }) => one),
  );
  return perLine.filter((one) => chosen.has(one));
}

/** The text of each line on the right side of a patch, by its number. */
function linesShownBy(patch: string): Map<number, string> {
  const shown = new Map<number, string>();
  let line = 0;
  for (const row of patch.split('\n')) {
    const start = row.match(/^@@ -[\d,]+ \+(\d+)/)?.[1];
    if (start) line = Number(start);
    else if (line > 0 && /^[+ ]/.test(row)) shown.set(line++, row.slice(1).trim());
  }
  return shown;
}
