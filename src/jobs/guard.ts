// A workspace for a change whose author may neither bend the verifier (`trusted`) nor see it (`redact`).
import { realpathSync, rmSync } from 'node:fs';
import { checksOf } from '../evidence/checks.js';
import { partsOf } from '../evidence/verifier/files.js';
import { workingTree } from '../evidence/verifier/tree.js';
import { establishTrust, type Trust } from '../evidence/verifier/trust.js';
import { findTrustedChange, withoutVerifier } from '../evidence/verifier/trusted-change.js';
import { Veil } from '../evidence/verifier/veil.js';
import type { Plan } from '../plan/mutant.js';
import { planChange } from '../plan/plan.js';
import { findChange } from '../project/changes.js';
import { findRepository } from '../project/git.js';
import { openProject, type Project, waylayPath } from '../project/project.js';
import { capped, printable } from '../report/text.js';
import type { Progress } from '../trials/progress.js';
import { createRunFolder } from '../twin/run-folder.js';
import { type ListOptions, planFor } from './list.js';
import { inWorkspace, type JourneyOptions, type Workspace, withChoices } from './workspace.js';

export interface GuardOptions {
  /** A ref or a folder. The journeys, the runner's config, waylay's config, rules and ledger come from there. */
  readonly trusted?: string;
  /** No output holds a journey's title, source or failure message. */
  readonly redact?: boolean;
  /** Also push each mutant through the config's `checks`. */
  readonly checks?: boolean;
}

export interface GuardedWorkspace extends Workspace {
  /** The user's own project, where reports go. With a trusted verifier, `project` is a stand-in for it. */
  readonly home: Project;
  readonly trust?: Trust;
  readonly veil?: Veil;
  readonly plan: Plan;
}

type Options = GuardOptions & JourneyOptions & ListOptions;

export async function inGuardedWorkspace<T>(
  options: Options,
  job: (workspace: GuardedWorkspace) => Promise<T>,
): Promise<T> {
  const { trusted, cwd = process.cwd() } = options;
  if (trusted === undefined) return guard(await openProject(cwd), undefined, options, job);
  const place = { repository: await findRepository(cwd), dir: realpathSync(cwd) };
  const scratch = await createRunFolder();
  try {
    const trust = await establishTrust(place, { ...options, trusted }, scratch.dir, (it) => withChoices(it, options));
    return await guard({ ...place, config: trust.project.config }, trust, options, job);
  } finally {
    await scratch.remove();
  }
}

function guard<T>(
  home: Project,
  trust: Trust | undefined,
  options: Options,
  job: (workspace: GuardedWorkspace) => Promise<T>,
): Promise<T> {
  const veil = options.redact ? new Veil() : undefined;
  function onProgress(progress: Progress): void {
    const shown = veil ? veil.progress(progress) : progress;
    if (shown) options.onProgress?.(shown);
  }
  // What earlier runs left there quotes the journeys.
  for (const folder of veil ? ['out', 'cache'] : []) rmSync(waylayPath(home, folder), { recursive: true, force: true });

  const setting = { project: trust?.project ?? home, home, silent: veil !== undefined };
  async function work(workspace: Workspace): Promise<T> {
    const { project } = workspace;
    if (options.checks) checksOf(project.config);
    const plan = trust ? await trustedPlan(home, trust, options) : await ownPlan(project, options);
    workspace.log.info({ base: plan.base, files: plan.files.length }, 'planned');
    return job({ ...workspace, home: { ...home, config: project.config }, trust, veil, plan }).catch((error) => {
      throw veil ? veil.error(error) : error;
    });
  }
  return inWorkspace({ ...options, onProgress }, work, setting);
}

async function ownPlan(project: Project, options: Options): Promise<Plan> {
  if (!options.redact) return planFor(project, options);
  const tree = await workingTree(project.repository);
  const parts = { partOf: await partsOf(project, tree, tree) };
  return planFor(project, options, withoutVerifier(project, await findChange(project, options), parts));
}

async function trustedPlan(home: Project, trust: Trust, options: Options): Promise<Plan> {
  const plan = await planChange(trust.project, await findTrustedChange(home, trust, options), options);
  const setAside = capped(trust.setAside, 10, printable).join(', ');
  const which = options.redact ? '' : `: ${setAside}`;
  const edits = `The verifier is that of ${printable(trust.name)}, so this change's edits to it had no effect${which}.`;
  return { ...plan, warnings: [...plan.warnings, ...(setAside ? [edits] : [])] };
}
