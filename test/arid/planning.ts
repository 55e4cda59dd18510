// Plans whole files with the real planner, and says what became of their lines.
import type { LineAccount } from '../../src/model/mutant.js';
import { planChange } from '../../src/plan/plan.js';
import { checkConfig } from '../../src/project/config.js';
import type { UserConfig } from '../../src/project/config-schema.js';
import { scratchFolder, writeFiles } from '../support/index.js';

export interface Setting {
  readonly path?: string;
  /** The rest of the project. */
  readonly files?: Readonly<Record<string, string>>;
  readonly config?: UserConfig;
}

/** For each line of `source`: the rule that calls it arid, or else `mutated`, `guarded` or `nothing`. */
export async function outcomes(
  source: string,
  { path = 'src/sample.tsx', files, config = {} }: Setting = {},
): Promise<string[]> {
  const dir = scratchFolder('arid');
  writeFiles(dir, { ...files, [path]: source });
  const lines = source
    .trimEnd()
    .split('\n')
    .map((_, index) => index + 1);
  const project = { dir, repository: dir, config: checkConfig(config, 'the test') };
  const plan = await planChange(project, { files: [{ path, lines }], skipped: [] });
  if (plan.skipped[0]) throw new Error(plan.skipped[0].reason);
  return (plan.files[0]?.lines ?? []).map((account: LineAccount) =>
    account.kind === 'arid' ? account.rule : account.kind,
  );
}

export async function lastOutcome(source: string, setting?: Setting): Promise<string | undefined> {
  return (await outcomes(source, setting)).at(-1);
}

/** A project with one rule, `mine`, whose other keys are `keys`. */
export function withRule(keys: object, setting: Setting = {}): Setting {
  const file = JSON.stringify({ version: 1, rules: [{ id: 'mine', reason: 'Noise.', ...keys }] });
  return { ...setting, files: { ...setting.files, '.waylay/suppressions/mine.yaml': file } };
}
