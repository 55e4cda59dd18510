// Joins a plan with the verdicts that its mutants got, as a report lists them.

import type { Plan } from '../model/mutant.js';
import type { JudgedMutant, ReportedFile } from '../model/report.js';
import type { NotRun } from '../model/verdict.js';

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
          ...mutant,
          ...untried,
          verdict: { kind: 'not-run', cause },
          ...judged.get(mutant.id),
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
