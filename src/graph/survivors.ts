// Puts the survivors of the last run or audit on the screens where their lines run.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportedFile } from '../model/report.js';
import { type Project, waylayPath } from '../project/project.js';
import { readReport } from '../report/read.js';
import type { Site } from '../slot/sites.js';
import type { BuiltGraph } from './build.js';
import { exposureOf } from './exposure.js';
import type { PlacedSurvivor } from './graph.js';

/** The last report's files, with only their survivors. Those of a file that has changed since may be gone. */
export function lastSurvivors(project: Project): ReportedFile[] {
  if (!existsSync(waylayPath(project, 'out', 'report.json'))) return [];
  const isUnchanged = ({ path, source }: ReportedFile): boolean =>
    existsSync(join(project.dir, path)) && readFileSync(join(project.dir, path), 'utf8') === source;
  return readReport(project)
    .files.map((file) => ({ ...file, mutants: file.mutants.filter(({ verdict }) => verdict.kind === 'survived') }))
    .filter((file) => file.mutants.length > 0 && isUnchanged(file));
}

/** Those on the busiest screens come first. */
export function placeSurvivors(sites: readonly Site[], graph: BuiltGraph): PlacedSurvivor[] {
  return sites
    .map((site) => ({ ...site.mutant, ...exposureOf(graph, [site]) }))
    .sort((a, b) => b.views - a.views)
    .map(({ id, file, location, description, screens }) => ({
      id,
      file,
      line: location.start.line,
      description,
      screens,
    }));
}
