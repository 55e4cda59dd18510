// The `evidence` job: is a change ready for a person?
import { rmSync } from 'node:fs';
import type { Evidence } from '../evidence/evidence.js';
import { gather } from '../evidence/gather.js';
import { renderEvidence } from '../evidence/markdown.js';
import { type Claims, recordOf } from '../evidence/record.js';
import { Interrupted } from '../evidence/side.js';
import { type Project, waylayPath } from '../project/project.js';
import { writeText } from '../project/store.js';
import type { Report } from '../report/report.js';
import type { Progress } from '../trials/progress.js';
import { createRunFolder } from '../twin/run-folder.js';
import { inGuardedWorkspace } from './guard.js';
import { deliver, type RunOptions } from './run.js';

export interface EvidenceOptions extends Omit<RunOptions, 'all' | 'paths' | 'shard' | 'queue'>, Claims {}

export interface Established {
  readonly evidence: Evidence;
  readonly markdown: string;
  /** Of the change's mutants. */
  readonly report: Report;
  readonly project: Project;
}

/** Writes a run's reports too. Resolves to undefined if it is interrupted. */
export function evidence(options: EvidenceOptions): Promise<Established | undefined> {
  // Earlier evidence must not pass for this run's, however this one ends.
  for (const name of ['evidence.json', 'evidence.md', 'evidence']) {
    rmSync(waylayPath({ dir: options.cwd ?? process.cwd() }, 'out', name), { recursive: true, force: true });
  }
  return inGuardedWorkspace({ ...options, onProgress: notesOnce(options.onProgress) }, async (workspace) => {
    const { home: project } = workspace;
    const scratch = await createRunFolder();
    try {
      const seen = await gather(workspace, options, scratch.dir);
      const report = await deliver(workspace, seen.report);
      const evidence = await recordOf(workspace, seen, report, options);
      const markdown = renderEvidence(evidence, report);
      await writeText(project, 'out/evidence.md', markdown);
      await writeText(project, 'out/evidence.json', `${JSON.stringify(evidence, null, 2)}\n`);
      return { evidence, markdown, report, project };
    } catch (error) {
      if (error instanceof Interrupted) return undefined;
      throw error;
    } finally {
      await scratch.remove();
    }
  });
}

function notesOnce(onProgress: EvidenceOptions['onProgress']): (progress: Progress) => void {
  const said = new Set<string>();
  return (progress) => {
    if (progress.kind === 'note' && said.size === said.add(progress.message).size) return;
    onProgress?.(progress);
  };
}
