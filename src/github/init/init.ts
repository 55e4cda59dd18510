// Writes a config and a workflow, and overwrites nothing.
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, WaylayError } from '../../base/errors.js';
import { printable } from '../../base/text.js';
import { findConfig } from '../../project/config.js';
import { configSchema } from '../../project/config-schema.js';
import { findRepository } from '../../project/git.js';
import { projectPath, repositoryPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { ensureWaylayFolder } from '../../project/store.js';
import { findTooling } from '../../project/tooling.js';
import { copySetUp } from './copied-set-up.js';
import { findJourneyJob } from './journey-job.js';
import { describeRepository } from './repository.js';
import { defaultSetUp } from './steps.js';
import { renderWorkflow } from './workflow.js';

const config = `/** @type {import('waylay').UserConfig} */
export default {
  // An ordinary project needs none of these. docs/config.md in the waylay package lists every key.

  // How to start the app, where the runner's own config does not:
  // start: 'npm start',
  // url: 'http://localhost:3000',

  // Files that get no mutants:
  exclude: [],

  // Verdicts that fail a run, such as 'survived':
  failOn: [],
};
`;

export interface InitOptions {
  readonly workflow: boolean;
  /** Add the job that commits the marks and the ledger. */
  readonly record?: boolean;
}

/** Says what it did, a line at a time. It does not load the config, so it also works where that is broken. */
export async function init(cwd: string, options: InitOptions): Promise<string[]> {
  const project = { repository: await findRepository(cwd), dir: realpathSync(cwd), config: configSchema.parse({}) };
  const workflow = options.workflow ? await planWorkflow(project, options.record ?? false) : undefined;
  ensureWaylayFolder(project);
  const said = [create(project, join(project.dir, findConfig(project.dir) ?? 'waylay.config.mjs'), config)];
  if (!workflow) return said;
  const file = workflowPath(project);
  const notes = existsSync(file) ? [] : workflow.notes;
  return [...said, create(project, file, workflow.text), ...notes];
}

async function planWorkflow(project: Project, record: boolean): Promise<{ text: string; notes: string[] }> {
  const tooling = findTooling(project);
  const folder = repositoryPath(project, '.');
  const { defaultBranch, isEnterpriseServer, checkout } = await describeRepository(project.repository);
  if (/\$\{\{|\p{Cc}/u.test(folder + defaultBranch)) {
    throw new WaylayError(
      `A workflow cannot name the folder "${printable(folder)}" and the branch "${printable(defaultBranch)}" safely.`,
      'Rename the one with unusual characters, or use --no-workflow.',
    );
  }
  const found = findJourneyJob(project);
  const { notes, ...own } = found ? copySetUp(found, tooling, folder) : { ...defaultSetUp(tooling, folder), notes: [] };
  const setUp = { ...own, checkout: { ...checkout, ...own.checkout } };
  const waylay = tooling.programOf('waylay', 'waylay');
  const addWaylay = "Add waylay to the project's devDependencies: the workflow runs the project's own copy.";
  return {
    text: renderWorkflow({ folder, defaultBranch, waylay, setUp, isEnterpriseServer, record }),
    notes: [
      ...(found ? [`Its services, variables and set-up steps are those of the job ${printable(found.name)}.`] : []),
      ...notes,
      ...(tooling.dependsOn('waylay') ? [] : [addWaylay]),
    ],
  };
}

function create(project: Project, file: string, text: string): string {
  const name = printable(projectPath(project, file));
  try {
    if (lstatSync(file, { throwIfNoEntry: false })) return `Kept ${name}, which is already there.`;
    mkdirSync(dirname(file), { recursive: true });
    // On a full disk a plain write would leave an empty file, which the next `init` would keep.
    writeFileAtomic.sync(file, text);
    return `Wrote ${name}.`;
  } catch (error) {
    throw new WaylayError(`${name} cannot be written: ${messageOf(error)}.`, 'Check that you may write there.');
  }
}

/** Each project of a repository has a workflow of its own. */
function workflowPath(project: Project): string {
  const name = ['waylay', ...(repositoryPath(project, '.').match(/[\p{L}\p{N}_]+/gu) ?? [])].join('-');
  const stem = join(project.repository, '.github/workflows', name);
  return existsSync(`${stem}.yaml`) ? `${stem}.yaml` : `${stem}.yml`;
}
