// Keeps the marks in `.waylay/marks/`, one file each, so that branches which add marks merge without conflict.
import { WaylayError } from '../base/errors.js';
import type { Project } from '../project/project.js';
import { listStored, readStored, removeStored, writeStored } from '../project/store.js';
import { type Mark, markFormat } from './mark.js';

type Folder = Pick<Project, 'dir'>;

/** In the order of their mutants' ids. */
export function readMarks(project: Folder): Mark[] {
  return listStored(project, 'marks').flatMap((path) => {
    const mark = readStored(project, path, markFormat);
    if (!mark || pathOf(mark) === path) return mark ?? [];
    throw new WaylayError(
      `.waylay/${path}:1: it holds the mark of ${mark.mutant.id}, under another name.`,
      `Move it to .waylay/${pathOf(mark)}, or delete it.`,
    );
  });
}

/** Leave out `earlier` to add a mark, or `later` to withdraw one. If the line has moved, the two have different files. */
export async function replaceMark(project: Folder, earlier: Mark | undefined, later: Mark | undefined): Promise<void> {
  if (later) await writeStored(project, pathOf(later), markFormat, later);
  if (earlier && earlier.mutant.id !== later?.mutant.id) removeStored(project, pathOf(earlier));
}

export function pathOf({ mutant }: Mark): string {
  return `marks/${mutant.id}.json`;
}
