// Remembers which mutants got through. The ledger holds only kills, so alone it cannot tell a new mutant from an old miss.
import { z } from 'zod';
import { WaylayError } from '../base/errors.js';
import type { JudgedMutant } from '../model/report.js';
import type { Project } from '../project/project.js';
import { type Format, readStored, writeText } from '../project/store.js';

const path = 'cache/misses.json';
const maxMisses = 50_000;
const format: Format<{ mutants: string[] }> = {
  version: 1,
  schema: z.object({ mutants: z.array(z.string()) }),
  maxMiB: 16,
};

export function isMiss({ verdict }: JudgedMutant): boolean {
  return verdict.kind === 'survived' || verdict.kind === 'unreached';
}

export function readMisses(project: Pick<Project, 'dir'>): Set<string> {
  try {
    return new Set(readStored(project, path, format)?.mutants);
  } catch (error) {
    // A damaged cache is an empty one.
    if (error instanceof WaylayError) return new Set();
    throw error;
  }
}

export async function recordMisses(project: Pick<Project, 'dir'>, mutants: readonly JudgedMutant[]): Promise<void> {
  const misses = readMisses(project);
  for (const mutant of mutants) {
    if (isMiss(mutant)) misses.add(mutant.id);
    else if (mutant.verdict.kind === 'killed') misses.delete(mutant.id);
  }
  await writeText(project, path, JSON.stringify({ version: format.version, mutants: [...misses].slice(-maxMisses) }));
}
