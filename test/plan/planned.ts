// Plans a few files in a folder of their own.

import type { Plan, PlannedFile } from '../../src/model/mutant.js';
import { type PlanOptions, planChange } from '../../src/plan/plan.js';
import type { ChangedFile } from '../../src/project/change.js';
import { configSchema, type UserConfig } from '../../src/project/config-schema.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { scratchFolder, writeFiles } from '../support/index.js';

export interface Situation extends PlanOptions {
  /** Files that did not change. */
  readonly others?: Readonly<Record<string, string>>;
  readonly config?: UserConfig;
  /** By default, every line changed. */
  readonly change?: Partial<ChangedFile>;
}

export function planOf(files: Readonly<Record<string, string>>, situation: Situation = {}): Promise<Plan> {
  const { others, config, change, ...options } = situation;
  const dir = scratchFolder('plan');
  writeFiles(dir, { ...others, ...files });
  const changed = Object.entries(files).map(([path, text]) => ({
    path,
    lines: text.split('\n').map((_, index) => index + 1),
    ...change,
  }));
  return planChange(
    { dir, repository: dir, config: configSchema.parse(config ?? {}) },
    { files: changed, skipped: [] },
    options,
  );
}

export async function planned(source: string, situation: Situation = {}, path = 'app.js'): Promise<PlannedFile> {
  const { files, skipped } = await planOf({ [path]: source }, situation);
  if (!files[0]) throw new Error(`${path} was skipped: ${skipped[0]?.reason}`);
  return files[0];
}

/** For each mutant, the line on which it starts, as it reads with the mutant written in. */
export function mutatedLines({ source, mutants }: PlannedFile): string[] {
  return mutants.map((mutant) => applyEdit(source, mutant).split('\n')[mutant.location.start.line - 1]?.trim() ?? '');
}

/** Each line's kind, or its reason if it has nothing to break. */
export function outcomes({ lines }: PlannedFile): string[] {
  return lines.map((account) => (account.kind === 'nothing' ? account.reason : account.kind));
}
