// The `evidence` job: is a change ready for a person?

import { rmSync } from 'node:fs';
import type { Evidence } from '../evidence/evidence.js';
import { gather } from '../evidence/gather.js';
import { renderEvidence } from '../evidence/markdown.js';
import { type Claims, recordOf } from '../evidence/record.js';
import type { Report } from '../model/report.js';
import type { Config } from '../project/config-schema.js';
import { type Project, waylayPath } from '../project/project.js';
import { removeStored, writeText } from '../project/store.js';
import { removeReports } from '../report/write.js';
import { assertChecksConfigured } from '../run/checks.js';
import { changeOf, planOf } from '../run/plan.js';
import { deliver } from '../run/report.js';
import type { RunOptions } from '../run/run.js';
import { loadTraffic } from '../run/traffic.js';
import { withChoices } from '../session/session.js';
import { createRunFolder } from '../twin/run-folder.js';
import { withRunSession } from '../verifier/run-session.js';

export interface EvidenceOptions extends Omit<RunOptions, 'all' | 'paths' | 'shard' | 'queue'>, Claims {}

export interface Established {
  readonly evidence: Evidence;
  readonly markdown: string;
  /** Of the change's mutants. */
  readonly report: Report;
  readonly project: Project;
}

/** Writes a run's reports too. */
export async function evidence(options: EvidenceOptions): Promise<Established> {
  const { base, perLine, seed, exact, cache, checks, refactor, budgetMs } = options;
  const folder = { dir: options.cwd ?? process.cwd() };
  removeReports(folder);
  for (const name of ['evidence.json', 'evidence.md']) removeStored(folder, `out/${name}`);
  rmSync(waylayPath(folder, 'out', 'evidence'), { recursive: true, force: true });

  return withRunSession(options, async (session) => {
    const { userProject: project } = session;
    if (checks) assertChecksConfigured(session.project.config);
    const traffic = await loadTraffic(session, true);
    const plan = await planOf(session, await changeOf(session, { base }), { perLine, seed });
    const choose = (config: Config): Config => withChoices(config, options);
    const settings = { exact, cache, checks, refactor, choose, traffic, budgeted: budgetMs !== undefined };
    const scratch = await createRunFolder();
    try {
      const seen = await gather(session, plan, settings, scratch.dir);
      const report = await deliver(session, plan, seen.report);
      const evidence = await recordOf(session, seen, report, options);
      const markdown = renderEvidence(evidence, report);
      await writeText(project, 'out/evidence.md', markdown);
      await writeText(project, 'out/evidence.json', `${JSON.stringify(evidence, null, 2)}\n`);
      return { evidence, markdown, report, project };
    } finally {
      await scratch.remove();
    }
  });
}
