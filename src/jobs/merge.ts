// The `merge` job: the shards' reports become that of one run. It starts nothing.
import { resolve } from 'node:path';
import { compareWithLedger } from '../ledger/compare.js';
import { readLedger, recordKills } from '../ledger/ledger.js';
import type { Report } from '../model/report.js';
import { isWithin } from '../project/paths.js';
import { type Project, waylayPath } from '../project/project.js';
import { removeReports, writeReports } from '../report/write.js';
import { gatherShards } from '../scale/gather.js';
import { joinShards } from '../scale/join.js';

/** Writes `.waylay/out/` and adds to the ledger. If the shards are refused, it leaves no report. */
export async function merge(project: Pick<Project, 'dir'>, folders: readonly string[]): Promise<Report> {
  // An earlier report must not pass for this one's, but it may be that of a shard.
  const out = waylayPath(project, 'out', 'report.json');
  if (!folders.some((folder) => isWithin(resolve(project.dir, folder), out))) removeReports(project);
  const parts = gatherShards(project.dir, folders);
  const joined = joinShards(parts);
  const { guarded } = parts[0].shard;
  const disagreements = guarded ? [] : compareWithLedger(readLedger(project), joined);
  const report = { ...joined, warnings: [...new Set([...joined.warnings, ...disagreements])] };
  await writeReports(project, report);
  if (!guarded) await recordKills(project, report);
  return report;
}
