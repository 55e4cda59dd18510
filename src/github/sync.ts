// Turns what people with write access said on a pull request into marks.
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../base/collections.js';
import { type Mark, markOf } from '../marks/mark.js';
import { readMarks, replaceMark } from '../marks/marks.js';
import type { Project } from '../project/project.js';
import type { PullRequest, Thread } from './pull-request.js';
import { decidingVote, type Vote, votesOf } from './votes.js';

export interface SyncResult {
  readonly written: Mark[];
  readonly withdrawn: Mark[];
  /** Productive marks from elsewhere, which this pull request disagrees with. */
  readonly kept: Mark[];
  /** The people whose votes do not count, since they lack write access. */
  readonly withoutAccess: Set<string>;
}

export async function sync(project: Project, pull: PullRequest): Promise<SyncResult> {
  const marks = new Map(readMarks(project).map((mark) => [mark.mutant.id, mark]));
  const synced: SyncResult = { written: [], withdrawn: [], kept: [], withoutAccess: new Set() };

  async function writersVotes({ first, replies }: Thread): Promise<Vote[]> {
    const counted: Vote[] = [];
    for (const vote of votesOf(await pull.reactionsTo(first), replies)) {
      if (await pull.permissions.canWrite(vote.user)) counted.push(vote);
      else if (vote.user) synced.withoutAccess.add(vote.user.login);
    }
    return counted;
  }

  // Two runs at once can each open a thread on the same mutant.
  for (const [id, threads] of groupBy(await pull.threads(), ({ subject }) => subject.mutant.id)) {
    const votes: Vote[] = [];
    for (const thread of threads) votes.push(...(await writersVotes(thread)));
    const [{ subject, first }] = threads;
    const [earlier, vote] = [marks.get(id), decidingVote(votes)];
    const github = { by: vote?.user?.login ?? '', thread: first.id };
    const later = vote && markOf(subject, { ...vote, github });

    if (earlier && earlier.github?.thread !== first.id) {
      if (!later || later.word === earlier.word) continue;
      if (earlier.word === 'productive') {
        synced.kept.push(earlier);
        continue;
      }
    }
    if (isDeepStrictEqual(earlier && markOf(earlier, earlier), later)) continue;
    await replaceMark(project, earlier, later);
    if (later) synced.written.push(later);
    else if (earlier) synced.withdrawn.push(earlier);
  }
  return synced;
}
