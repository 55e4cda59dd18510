// Writes a run's reports into `.waylay/out/`.
import type { Project } from '../project/project.js';
import { writeText } from '../project/store.js';
import { toMutationJson } from './mutation-json.js';
import { renderPage } from './page/report-page.js';
import type { Report } from './report.js';
import { renderSummary } from './summary.js';

export async function writeReports(project: Pick<Project, 'dir'>, report: Report): Promise<void> {
  // The full record goes first: the others can be drawn from it again.
  await writeText(project, 'out/report.json', `${JSON.stringify(report)}\n`);
  await writeText(project, 'out/mutation.json', `${JSON.stringify(toMutationJson(project, report))}\n`);
  await writeText(project, 'out/summary.md', renderSummary(report));
  await writeText(project, 'out/report.html', renderPage(report));
}
