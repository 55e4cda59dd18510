// Plans the one line that a user names.
import { statSync } from 'node:fs';
import { WaylayError } from '../base/errors.js';
import type { PlannedFile } from '../model/mutant.js';
import type { SkippedFile } from '../project/change.js';
import { findChange } from '../project/changes.js';
import { projectPath, resolveArgument } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { planChange } from './plan.js';

/** `place` is `FILE:LINE`. A column after it, as editors copy one, is let through. */
export async function planPlace(project: Project, place: string): Promise<PlannedFile | SkippedFile> {
  const [, name, number] = place.match(/^(.+?):(\d+)(?::\d+)?$/) ?? [];
  if (!name) throw new WaylayError(`"${place}" is not a place.`, 'Write it as FILE:LINE, such as src/cart.ts:12.');
  const absolute = resolveArgument(project, name);
  if (statSync(absolute).isDirectory()) throw new WaylayError(`${name} is a folder.`, 'Name a file in it.');
  const [path, line] = [projectPath(project, absolute), Number(number)];

  const change = await findChange(project, { all: true, paths: [absolute] });
  if (change.skipped[0]) return change.skipped[0];
  const length = change.files[0]?.lines.length ?? 0;
  if (line < 1 || line > length) throw new WaylayError(`${path} has no line ${number}.`, `Its last line is ${length}.`);

  const plan = await planChange(project, { files: [{ path, lines: [line] }], skipped: [] }, { fallbacks: false });
  return plan.skipped[0] ?? (plan.files[0] as PlannedFile);
}
