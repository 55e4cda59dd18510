// Plans the mutants of the change that a job's options name.

import type { Plan } from '../model/mutant.js';
import { type PlanOptions, planChange } from '../plan/plan.js';
import type { Change, Scope } from '../project/change.js';
import { findChange } from '../project/changes.js';
import type { Project } from '../project/project.js';

/** Which lines to look at, and how to choose their mutants. These are all the options that `list` takes. */
export interface ListOptions extends Scope {
  /** The project's folder. Default: the working directory. */
  readonly cwd?: string;
  /** `all` gives every candidate of a line. Default: `one`. */
  readonly perLine?: 'one' | 'all';
  readonly seed?: number;
}

export async function planFor(project: Project, options: ListOptions & PlanOptions, change?: Change): Promise<Plan> {
  return planChange(project, change ?? (await findChange(project, options)), { ...options, warnsOfSuppressions: true });
}
