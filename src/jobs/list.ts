// The `list` job: the mutants that a run would try. It starts nothing, and needs no suite.

import type { Report } from '../model/report.js';
import { openProject } from '../project/project.js';
import { type ListOptions, planFor } from '../session/plan.js';
import { reportedFiles } from '../session/reported-files.js';

export async function list(options: ListOptions = {}): Promise<Report> {
  const began = performance.now();
  const project = await openProject(options.cwd);
  const plan = await planFor(project, { ...options, fallbacks: false });
  const { base, skipped, warnings } = plan;
  const files = reportedFiles(plan, new Map(), 'planned');
  const ms = Math.round(performance.now() - began);
  return { version: 1, outcome: { kind: 'planned' }, base, runners: [], files, skipped, journeys: [], warnings, ms };
}
