// A mutant as a patch that `git apply` accepts in the project's folder.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Mutant } from '../model/mutant.js';
import { applyEdit } from '../syntax/edit/apply.js';

export function patchOf(source: string, mutant: Mutant): string {
  // Without a `diff --git` line, git takes the paths from the current folder and not from the top of the repository.
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const [before, after] = [`a/${mutant.file}`, `b/${mutant.file}`];
  return createTwoFilesPatch(before, after, source, applyEdit(source, mutant), undefined, undefined, options);
}
