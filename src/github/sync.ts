// Turns what people with write access said on a pull request into marks.
import { isDeepStrictEqual } from 'node:util';
import { type Mark, markOf } from '../feedback/mark.js';
import { readMarks, replaceMark } from '../feedback/marks.js';
import type { Project } from '../project/project.js';
import { groupBy } from '../report/tally.js';
import type { PullRequest, Thread } from './pull-request.js';
import { prevailing, type Vote, votesOf } from './votes.js';

export interface Synced {
  readonly written: Mark[];
  readonly withdrawn: Mark[];
  /** Productive marks from elsewhere, which this pull request disagrees with. */
  readonly kept: Mark[];
  /** Who spoke without write access. */
  readonly unheard: Set<string>;
}

export async function sync(project: Project, pull: PullRequest): Promise<Synced> {
  const marks = new Map(readMarks(project).map((mark) => [mark.mutant.id, mark]));
  const synced: Synced = { written: [], withdrawn: [], kept: [], unheard: new Set() };

  async function writersVotes({ first, replies }: Thread): Promise<Vote[]> {
    const heard: Vote[] = [];
    for (const vote of votesOf(await pull.reactionsTo(first), replies)) {
      if (await pull.people.canWrite(vote.user)) heard.push(vote);
      else if (vote.user) synced.unheard.add(vote.user.login);
    }
    return heard;
  }

  // Two runs at once can each open a thread on the same mutant.
  for (const [id, threads] of groupBy(await pull.threads(), ({ subject }) => subject.mutant.id)) {
    const votes: Vote[] = [];
    for (const thread of threads) votes.push(...(await writersVotes(thread)));
    const [{ subject, first }] = threads;
    const [earlier, vote] = [marks.get(id), prevailing(votes)];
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
