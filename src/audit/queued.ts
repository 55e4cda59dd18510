// Has the workers of a queue judge the mutants of an audit's score, before the audit goes on where it was started.
import { WaylayError } from '../errors.js';
import type { JourneyOptions, Workspace } from '../jobs/workspace.js';
import type { Kill } from '../ledger/kill.js';
import { Dispatch } from '../scale/queue/dispatch.js';
import { Campaign } from '../trials/campaign.js';
import type { Judgement } from '../trials/judge.js';
import { onStage } from '../trials/stage.js';
import type { Remit } from './remit.js';

export interface Queued {
  /** The kills and survivals, by mutant id. Every other verdict is left for the audit to reach by itself. */
  readonly judgements: ReadonlyMap<string, Judgement>;
  /** The ids of the journeys that were seen to flake. */
  readonly flaky: readonly string[];
}

export async function judgeOnQueue(
  url: string,
  workspace: Workspace,
  remit: Remit,
  kills: readonly Kill[],
  options: JourneyOptions,
): Promise<Queued> {
  if (!remit.admitsAll) {
    throw new WaylayError(
      '--queue cannot be used with --tag or with paths of journeys: its workers judge by the whole suite.',
      'Leave out one or the other.',
    );
  }
  const { project, onProgress } = workspace;
  const scored = new Set(remit.scored.map(({ id }) => id));
  const planned = remit.plan.files
    .map((file) => ({ ...file, mutants: file.mutants.filter(({ id }) => scored.has(id)) }))
    .filter(({ mutants }) => mutants.length > 0);
  const queue = await Dispatch.open(url, workspace, options);
  const campaign = new Campaign({
    project,
    exact: options.exact ?? false,
    kills,
    // The audit tells of each verdict as it takes it in.
    onProgress: (progress) => progress.kind !== 'verdict' && onProgress(progress),
    elsewhere: (handover) => queue.lanes(handover),
  });
  await onStage(workspace.stageOptions(), (stage) => campaign.run(stage, planned)).finally(() => queue.close());

  const settled = [...campaign.judged.values()].filter(({ verdict }) => ['killed', 'survived'].includes(verdict.kind));
  return {
    judgements: new Map(settled.map(({ id, verdict, trials }) => [id, { verdict, trials, flaky: [] }])),
    flaky: campaign.journeys.flatMap(({ id, standing }) => (standing === 'flaky' ? id : [])),
  };
}
