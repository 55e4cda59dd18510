// The project's own preference among operators. Only `rules learn` changes it, so a new mark never reorders a plan.
import { z } from 'zod';
import { groupBy } from '../base/collections.js';
import type { Mutant } from '../model/mutant.js';
import type { Project } from '../project/project.js';
import { type Format, listStored, readStored, removeStored, writeStored } from '../project/store.js';
import type { Mark } from './mark.js';

type Folder = Pick<Project, 'dir'>;

const maxTiers = 2;
const fewestMarks = 3;
const operatorName = /^[a-z][a-z\d-]*$/;

const shiftSchema = z.object({
  operator: z.string().regex(operatorName),
  /** How many tiers the operator moves up, or down if negative. */
  tiers: z.number().min(-maxTiers).max(maxTiers),
  productive: z.int(),
  unproductive: z.int(),
});

export type Shift = z.infer<typeof shiftSchema>;

const format: Format<Shift> = {
  version: 1,
  schema: shiftSchema,
  remedy: 'Delete the file, and `npx waylay rules learn` writes it again.',
};

/** Laplace smoothing, by one extra mark of each word, keeps a few marks from moving an operator all the way. */
export function shiftsFrom(marks: readonly Mark[]): Shift[] {
  return [...groupBy(marks, ({ mutant }) => mutant.operator)]
    .filter(([operator, found]) => found.length >= fewestMarks && operatorName.test(operator))
    .map(([operator, found]) => {
      const productive = found.filter(({ word }) => word === 'productive').length;
      const unproductive = found.length - productive;
      const tiers = Number(((maxTiers * (productive - unproductive)) / (found.length + 2)).toFixed(1));
      return { operator, tiers, productive, unproductive };
    })
    .filter(({ tiers }) => tiers !== 0)
    .sort((a, b) => (a.operator < b.operator ? -1 : 1));
}

export function readShifts(project: Folder): Shift[] {
  return listStored(project, 'ranking').flatMap((path) => readStored(project, path, format) ?? []);
}

export async function writeShifts(project: Folder, shifts: readonly Shift[]): Promise<void> {
  const wanted = new Map(shifts.map((shift) => [`ranking/${shift.operator}.json`, shift]));
  for (const [path, shift] of wanted) await writeStored(project, path, format, shift);
  for (const path of listStored(project, 'ranking')) if (!wanted.has(path)) removeStored(project, path);
}

export function learnedAdjustment(project: Folder): (mutant: Mutant) => number {
  const tiers = new Map(readShifts(project).map((shift) => [shift.operator, shift.tiers]));
  return ({ operator }) => tiers.get(operator) ?? 0;
}
