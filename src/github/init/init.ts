// Writes a config and a workflow, and overwrites nothing.
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, WaylayError } from '../../errors.js';
import { findConfig } from '../../project/config.js';
import { configSchema } from '../../project/config-schema.js';
import { findRepository, gitAnswer } from '../../project/git.js';
import { projectPath, repositoryPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { ensureWaylayFolder } from '../../project/store.js';
import { printable } from '../../report/text.js';
import { findTooling } from './tooling.js';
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

/** Says what it did, a line at a time. It does not load the config, so it also works where that is broken. */
export async function init(cwd: string, options: { readonly workflow: boolean }): Promise<string[]> {
  const project = { repository: await findRepository(cwd), dir: realpathSync(cwd), config: configSchema.parse({}) };
  const tooling = findTooling(project);
  const folder = repositoryPath(project, '.');
  const defaultBranch = await defaultBranchOf(project);
  if (options.workflow && /\$\{\{|\p{Cc}/u.test(folder + defaultBranch)) {
    throw new WaylayError(
      `A workflow cannot name the folder "${printable(folder)}" and the branch "${printable(defaultBranch)}" safely.`,
      'Rename the one with unusual characters, or use --no-workflow.',
    );
  }

  const said = [create(project, join(project.dir, findConfig(project.dir) ?? 'waylay.config.mjs'), config)];
  ensureWaylayFolder(project);
  if (!options.workflow) return said;

  said.push(create(project, workflowPath(project, folder), renderWorkflow({ folder, defaultBranch, tooling })));
  if (!tooling.programOf('waylay', 'waylay')) {
    said.push("Add waylay to the project's devDependencies: the workflow runs the project's own copy.");
  }
  return said;
}

function create(project: Project, file: string, text: string): string {
  const name = printable(projectPath(project, file));
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
    return `Wrote ${name}.`;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return `Kept ${name}, which is already there.`;
    throw new WaylayError(`${name} cannot be written: ${messageOf(error)}.`, 'Check that you may write there.');
  }
}

/** Each project of a repository has a workflow of its own. */
function workflowPath({ repository }: Project, folder: string): string {
  const name = ['waylay', ...(folder.match(/[\p{L}\p{N}_]+/gu) ?? [])].join('-');
  const stem = join(repository, '.github/workflows', name);
  return existsSync(`${stem}.yaml`) ? `${stem}.yaml` : `${stem}.yml`;
}

async function defaultBranchOf({ dir }: Project): Promise<string> {
  const declared = await gitAnswer(dir, 'symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD');
  if (declared) return declared.replace('refs/remotes/origin/', '');
  for (const name of ['main', 'master', 'trunk', 'develop']) {
    if (await gitAnswer(dir, 'for-each-ref', `refs/heads/${name}`, `refs/remotes/origin/${name}`)) return name;
  }
  return (await gitAnswer(dir, 'branch', '--show-current')) ?? 'main';
}
