// Writes a run's reports into `.waylay/out/`.

import type { Report } from '../model/report.js';
import type { Project } from '../project/project.js';
import { removeStored, writeText } from '../project/store.js';
import { toMutationJson } from './mutation-json.js';
import { renderPage } from './page/report-page.js';
import { renderSummary } from './summary.js';

export async function writeReports(project: Pick<Project, 'dir'>, report: Report): Promise<void> {
  // The full record is written first, since the other reports are derived from it.
  await writeText(project, 'out/report.json', `${JSON.stringify(report)}\n`);
  await writeText(project, 'out/mutation.json', `${JSON.stringify(toMutationJson(project, report))}\n`);
  await writeText(project, 'out/summary.md', renderSummary(report));
  await writeText(project, 'out/report.html', renderPage(report));
}

/** Done before anything can refuse a run, so that an earlier run's reports never pass for this one's. */
export function removeReports(project: Pick<Project, 'dir'>): void {
  for (const name of ['report.json', 'mutation.json', 'summary.md', 'report.html', 'suggestions.patch'])
    removeStored(project, `out/${name}`);
}
