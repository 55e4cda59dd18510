// Puts the mutants of many files behind their switches, a file at a time, so that the signal can end it.

import { checkAbort } from '../base/abort.js';
import type { PlannedFile } from '../model/mutant.js';
import type { Project } from '../project/project.js';
import { usesReactCompiler } from '../project/react-compiler.js';
import type { InstrumentedFiles } from '../slot/sites.js';
import { switchFiles } from '../slot/switch-files.js';

export async function instrumentFiles(
  planned: readonly Pick<PlannedFile, 'path' | 'source' | 'mutants'>[],
  { project, signal }: { readonly project: Project; readonly signal: AbortSignal },
): Promise<InstrumentedFiles> {
  const parts: InstrumentedFiles[] = [];
  let firstSite = 0;
  for (const file of planned) {
    await checkAbort(signal);
    parts.push(switchFiles([{ ...file, usesReactCompiler: usesReactCompiler(project, file.path) }], firstSite));
    firstSite += file.mutants.length;
  }
  return {
    files: parts.flatMap(({ files }) => files),
    sites: parts.flatMap(({ sites }, file) => sites.map((site) => ({ ...site, file }))),
    unplaced: new Map(parts.flatMap(({ unplaced }) => [...unplaced])),
  };
}
