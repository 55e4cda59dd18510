// Lines that are held back to protect rows can be tried after all, once the map shows that all the twin's data is its own.
import type { Plan, PlannedFile } from '../model/mutant.js';
import { type PlanOptions, planChange } from '../plan/plan.js';
import type { Change } from '../project/change.js';
import type { Project } from '../project/project.js';

function linesProtectingRows({ lines }: PlannedFile): number[] {
  return lines.flatMap((one) => (one.kind === 'held-back' && one.protects === 'rows' ? one.line : []));
}

/** The plan with mutants on those lines too, and every other line as it is. Undefined if that adds none. */
export async function addRowFilterMutants(
  plan: Plan,
  project: Project,
  change: Change,
  options: PlanOptions,
): Promise<Plan | undefined> {
  const paths = plan.files.filter((file) => linesProtectingRows(file).length > 0).map(({ path }) => path);
  if (paths.length === 0 || project.config.reset) return undefined;
  const disposable = await planChange(
    { ...project, config: { ...project.config, disposableData: true } },
    { ...change, files: change.files.filter(({ path }) => paths.includes(path)) },
    options,
  );
  const files = plan.files.map((file) => {
    const other = disposable.files.find(({ path }) => path === file.path);
    const held = linesProtectingRows(file);
    const added = other?.mutants.filter(({ location }) => held.includes(location.start.line)) ?? [];
    if (!other || added.length === 0) return file;
    const mutated = added.map(({ location }) => location.start.line);
    return {
      ...file,
      mutants: [...file.mutants, ...added],
      priorities: new Map([...(other.priorities ?? []), ...(file.priorities ?? [])]),
      fallbacks: new Map([
        ...[...(other.fallbacks ?? [])].filter(([id]) => added.some((mutant) => mutant.id === id)),
        ...(file.fallbacks ?? []),
      ]),
      lines: file.lines.map((one) => (mutated.includes(one.line) ? { line: one.line, kind: 'mutated' as const } : one)),
    };
  });
  return files.some((file, index) => file !== plan.files[index]) ? { ...plan, files } : undefined;
}
