// Narrows a plan to one shard's share, and stamps it so that `merge` can addNote that the shards belong together.
import { posix } from 'node:path';
import { WaylayError } from '../base/errors.js';
import type { Plan } from '../model/mutant.js';
import type { ShardStamp } from '../model/report.js';
import { gitAnswer } from '../project/git.js';
import type { Project } from '../project/project.js';
import { digestOf, fileHashesOf, waylayVersion } from './source.js';
import { expectedCosts, mostShards, type Shard, split } from './split.js';

interface Terms {
  readonly shard?: Shard;
  readonly exact?: boolean;
  readonly checks?: boolean;
  readonly trusted?: string;
  readonly redact?: boolean;
}

/** With no shard, that is the whole plan. */
export async function planForShard(
  project: Project,
  whole: Plan,
  { shard: asked, exact = false, checks = false, trusted, redact = false }: Terms,
): Promise<{ plan: Plan; shard?: ShardStamp }> {
  if (!asked) return { plan: whole };
  const { index, count } = asked;
  const costs = expectedCosts(whole, await committedKills(project));
  const own = Number.isInteger(count) && count <= mostShards && split(costs, Math.max(1, count))[index - 1];
  if (!own || index > count) {
    throw new WaylayError(`There is no shard ${index}/${count}.`, `Give I/N, with 1 ≤ I ≤ N ≤ ${mostShards}.`);
  }
  const files = whole.files.map((file) => ({ ...file, mutants: file.mutants.filter(({ id }) => own.has(id)) }));
  const { runner, command, args, suites } = project.config;
  const guarded = trusted !== undefined || redact;
  const shard = {
    index,
    count,
    commit: (await gitAnswer(project.dir, 'rev-parse', 'HEAD')) ?? '',
    source: digestOf(await fileHashesOf(project)),
    settings: digestOf([waylayVersion, runner, command, args, suites, exact, checks, guarded, redact]),
    guarded,
    mutants: [...costs.keys()],
  };
  return { plan: { ...whole, files }, shard };
}

/** Not the ledger on disk: where shards take turns in one folder, each adds to that before the next begins. */
async function committedKills({ dir }: Project): Promise<Set<string>> {
  const paths = await gitAnswer(dir, 'ls-tree', '-r', '--name-only', 'HEAD', '--', '.waylay/ledger');
  return new Set(paths?.split('\n').map((path) => posix.basename(path, '.json')));
}
