// Finds the mark of each mutant of a report in `.waylay/marks/`, by the code with which `run` finds it.
import { attachMarks } from '../../marks/attach.js';
import type { Mark } from '../../marks/mark.js';
import { readMarks } from '../../marks/marks.js';
import { readSource } from '../../marks/sources.js';
import type { Report } from '../../model/report.js';
import type { Project } from '../../project/project.js';
import { parseSource } from '../../syntax/parse.js';

/** By the id of the mutant in the report, which is not the id in the mark if the line has moved. */
export function marksIn(project: Pick<Project, 'dir'>, { files }: Pick<Report, 'files'>): Map<string, Mark> {
  // The cards show the code as the run saw it, so a mark made on newer code must find its line there.
  const read = (path: string) => {
    const reported = files.find((file) => file.path === path);
    return reported ? parseSource(path, reported.source) : readSource(project, path);
  };
  const attached = attachMarks(project, readMarks(project), read);
  const found = new Map<string, Mark>();
  for (const file of files) {
    const { markOn } = attached.inFile(file);
    for (const mutant of file.mutants) {
      const mark = markOn({ mutant });
      if (mark) found.set(mutant.id, mark);
    }
  }
  return found;
}
