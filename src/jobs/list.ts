// The `list` job: the mutants that a run would try. It starts nothing, and needs no suite.

import { addedSuppressions } from '../feedback/added-suppressions.js';
import type { Plan } from '../plan/mutant.js';
import { planChange } from '../plan/plan.js';
import type { Change, Scope } from '../project/change.js';
import { findChange } from '../project/changes.js';
import { openProject, type Project } from '../project/project.js';
import { remoteDatabaseWarnings } from '../project/secrets.js';
import type { JudgedMutant, Report, ReportedFile } from '../report/report.js';
import type { NotRun } from '../trials/verdict.js';

export interface ListOptions extends Scope {
  /** The project's folder. Default: the working directory. */
  readonly cwd?: string;
  /** `all` gives every candidate of a line. Default: `one`. */
  readonly perLine?: 'one' | 'all';
  readonly seed?: number;
}

export async function list(options: ListOptions = {}): Promise<Report> {
  const began = performance.now();
  const project = await openProject(options.cwd);
  const plan = await planFor(project, options);
  const { base, skipped } = plan;
  const warnings = [...plan.warnings, ...remoteDatabaseWarnings(project)];
  const files = reportedFiles(plan, new Map(), 'planned');
  const ms = Math.round(performance.now() - began);
  return { version: 1, outcome: { kind: 'planned' }, base, runners: [], files, skipped, journeys: [], warnings, ms };
}

export async function planFor(project: Project, options: ListOptions, change?: Change): Promise<Plan> {
  const plan = await planChange(project, change ?? (await findChange(project, options)), options);
  return { ...plan, warnings: [...plan.warnings, ...(await addedSuppressions(project, plan))] };
}

/** A mutant that has no judgement was not run, for the given cause. */
export function reportedFiles(
  plan: Plan,
  judged: ReadonlyMap<string, JudgedMutant>,
  cause: NotRun['cause'],
): ReportedFile[] {
  const untried = { reachedBy: [], trials: [] };
  return plan.files.map(({ path, source, mutants, suppressed, lines }) => ({
    path,
    source,
    lines,
    mutants: [
      ...mutants.map(
        (mutant): JudgedMutant => ({
          verdict: { kind: 'not-run', cause },
          ...untried,
          ...judged.get(mutant.id),
          ...mutant,
        }),
      ),
      ...suppressed.map(
        ({ mutant, rule, reason }): JudgedMutant => ({
          ...mutant,
          ...untried,
          verdict: { kind: 'suppressed', rule, reason },
        }),
      ),
    ].sort((a, b) => a.range[0] - b.range[0]),
  }));
}
