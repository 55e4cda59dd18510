// Mutants for the instrumenter's tests: all that the planner offers, or edits picked out by their text.
import type { NumberedEdit } from '../../../src/instrument/instrument.js';
import { planChange } from '../../../src/plan/plan.js';
import { loadConfig } from '../../../src/project/config.js';
import { git, scratchFolder, writeFiles } from '../../support/index.js';

export type Edit = NumberedEdit['mutant'];

/** Every mutant of each file, by path. */
export async function plannedMutants(sources: Readonly<Record<string, string>>): Promise<Map<string, readonly Edit[]>> {
  const dir = scratchFolder('instrument');
  writeFiles(dir, sources);
  git(dir, 'init');
  const files = Object.entries(sources).map(([path, source]) => ({
    path,
    lines: source.split('\n').map((_, index) => index + 1),
  }));
  const project = { dir, repository: dir, config: await loadConfig(dir) };
  const plan = await planChange(project, { files, skipped: [] }, { perLine: 'all' });
  return new Map(plan.files.map(({ path, mutants }) => [path, mutants]));
}

/** `a «+→-» b` is the source `a + b`, with an edit that makes it `a - b`. */
export function marked(text: string): { source: string; edits: Edit[] } {
  const edits: Edit[] = [];
  let source = '';
  for (const [index, part] of text.split(/[«»]/).entries()) {
    const [original = '', replacement = ''] = index % 2 ? part.split('→') : [part];
    if (index % 2) edits.push({ range: [source.length, source.length + original.length], replacement });
    source += original;
  }
  return { source, edits };
}

export const sitesOf = (edits: readonly Edit[]): NumberedEdit[] => edits.map((mutant, site) => ({ site, mutant }));

export const written = (source: string, { range, replacement }: Edit): string =>
  source.slice(0, range[0]) + replacement + source.slice(range[1]);
