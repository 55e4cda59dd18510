// Reads the last audit and graph, where they are of the project as it is now.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Audit } from '../audit/audit.js';
import { type Graph, readGraph } from '../graph/graph.js';
import { type Project, waylayPath } from '../project/project.js';
import { readStored } from '../project/store.js';
import { readReport } from '../report/read.js';
import { findTrafficFiles, stampOf } from '../traffic/files.js';
import { runAudit } from './audit-points.js';
import { type Finding, notMeasured } from './point.js';

const auditOutline = {
  version: 1,
  maxMiB: 500,
  remedy: 'Run `npx waylay audit` to write it again.',
  schema: z.looseObject({
    outcome: z.looseObject({ kind: z.string() }),
    journeys: z.array(z.unknown()),
    suiteMutants: z.array(z.unknown()),
  }),
};

/** `source` is the hash of the project's files. Without such an audit, it says why. */
export function currentAudit(project: Project, source: string): Audit | Finding {
  const audit = readStored(project, 'out/audit.json', auditOutline) as Audit | undefined;
  if (!audit) return notMeasured('There is no audit.', runAudit);
  if (audit.source !== source) return notMeasured('The project has changed since the last audit.', runAudit);
  if (audit.outcome.kind !== 'done') return notMeasured(`The last audit was ${audit.outcome.kind}.`, runAudit);
  return audit.isWhole ? audit : notMeasured('The last audit was of only a part of the project.', runAudit);
}

/** Its traffic must be unchanged too, and be that of the config if the config names any. */
export function currentGraph(project: Project, source: string): Graph | undefined {
  const graph = readGraph(project);
  const read = graph?.traffic?.files ?? [];
  const named = findTrafficFiles(project.dir, project.config.traffic);
  const hasSameTraffic =
    read.every(({ path, stamp }) => stampOf(project.dir, path) === stamp) &&
    named.every(({ path }) => read.some((one) => one.path === path));
  return graph?.source === source && hasSameTraffic ? graph : undefined;
}

/** Those of the last run or audit. */
export function lastWarnings(project: Project): readonly string[] {
  return existsSync(waylayPath(project, 'out', 'report.json')) ? readReport(project).warnings : [];
}
