// The `merge` job: the shards' reports become that of one run. It starts nothing.
import { compareWithLedger } from '../ledger/compare.js';
import { readLedger, recordKills } from '../ledger/ledger.js';
import type { Project } from '../project/project.js';
import type { Report } from '../report/report.js';
import { writeReports } from '../report/write.js';
import { gatherShards } from '../scale/gather.js';
import { joinShards } from '../scale/join.js';

/** Writes `.waylay/out/` and adds to the ledger. If the shards are refused, it writes nothing. */
export async function merge(project: Pick<Project, 'dir'>, folders: readonly string[]): Promise<Report> {
  const parts = gatherShards(project.dir, folders);
  const joined = joinShards(parts);
  const { guarded } = parts[0].shard;
  const disagreements = guarded ? [] : compareWithLedger(readLedger(project), joined);
  const report = { ...joined, warnings: [...new Set([...joined.warnings, ...disagreements])] };
  await writeReports(project, report);
  if (!guarded) await recordKills(project, report);
  return report;
}
