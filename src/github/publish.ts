// Puts the last run on a pull request: a review of the survivors, replies on earlier threads, and a summary.
import { z } from 'zod';
import { count, linesOf } from '../base/text.js';
import { describer } from '../feedback/subjects.js';
import { readMarks } from '../marks/marks.js';
import type { JudgedMutant, Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import { gitAnswer } from '../project/git.js';
import type { Project } from '../project/project.js';
import { readText } from '../project/store.js';
import { holeOf } from '../report/holes.js';
import { hasStatus } from './client.js';
import { statusComment, summaryComment, survivorComment } from './comments.js';
import { capOf, commentsPerFile, type PlacedMutant, placeInDiff, withinCap } from './placement.js';
import type { LineComment, PullRequest, Thread } from './pull-request.js';

export interface Publication {
  readonly comments: number;
  readonly replies: number;
  readonly summary: 'posted' | 'updated' | 'unchanged';
  /** Which survivors have no comment, and why. */
  readonly notes: readonly string[];
}

/** With `pageUrl`, each survivor links to its card in the `report.html` that is there. */
export async function publish(
  project: Project,
  report: Report,
  pull: PullRequest,
  pageUrl?: URL,
): Promise<Publication> {
  const threads = await pull.threads();
  const { comments, notes } = await postReview(project, report, pull, threads, pageUrl);
  const replies = await postVerdictChanges(report, pull, threads);
  const summary = await postSummary(
    pull,
    summaryComment(pull.project, report, notes, await currentEvidence(project), pageUrl),
  );
  return { comments, replies, summary, notes };
}

async function postReview(
  project: Project,
  report: Report,
  pull: PullRequest,
  threads: readonly Thread[],
  pageUrl?: URL,
): Promise<Pick<Publication, 'comments' | 'notes'>> {
  const posted = new Set(threads.map(({ subject }) => subject.mutant.id));
  const dismissed = new Set(
    readMarks(project).flatMap(({ word, mutant }) => (word === 'unproductive' ? mutant.id : [])),
  );
  const survives = ({ id, verdict }: JudgedMutant) => verdict.kind === 'survived' && !dismissed.has(id);
  const survivors = report.files.flatMap(({ mutants }) => mutants.filter(survives));
  const commented = survivors.filter(({ id }) => posted.has(id));
  const taken = new Set(commented.map(({ file, location }) => `${location.start.line} ${file}`));
  const takenHoles = new Set(commented.flatMap((mutant) => holeOf({ mutant })?.id ?? []));
  const isFresh = (mutant: JudgedMutant): boolean =>
    !taken.has(`${mutant.location.start.line} ${mutant.file}`) && !takenHoles.has(holeOf({ mutant })?.id ?? '');
  const fresh = new Set(survivors.filter(isFresh));
  if (fresh.size === 0) return { comments: 0, notes: [] };

  const [head, files] = [await pull.head(), await pull.files()];
  const placed: PlacedMutant[] = [];
  for (const file of report.files) {
    const mutants = file.mutants.filter((mutant) => fresh.has(mutant));
    placed.push(...(await placeInDiff(project, { ...file, mutants }, files, head)));
  }
  const chosen = withinCap(placed, capOf(files) - commented.length);
  const comments = await commentsOn(project, report, pull, chosen, pageUrl);
  const accepted = comments.length === 0 || (await isAccepted(pull.review(head, introduction(comments), comments)));

  const capped = withinCap(placed, Infinity).length - chosen.length;
  const leftOut: [number, string][] = [
    [fresh.size - placed.length, "outside the pull request's diff"],
    [capped, `past the cap of ${commentsPerFile} comments for each changed file`],
    [accepted ? 0 : comments.length, 'in a review that GitHub refused, as it does when the branch has moved on'],
  ];
  const notes = leftOut.flatMap(([total, why]) =>
    total > 0 ? `No comment on ${count(total, 'survivor')} ${why}.` : [],
  );
  return { comments: accepted ? comments.length : 0, notes };
}

async function commentsOn(
  project: Project,
  report: Report,
  pull: PullRequest,
  chosen: PlacedMutant[],
  pageUrl?: URL,
): Promise<LineComment[]> {
  const describe = describer(project);
  const comments: LineComment[] = [];
  for (const { mutant, source, path, line } of chosen) {
    const { subject } = await describe(mutant, source);
    comments.push({
      path,
      line,
      body: survivorComment(pull.project, subject, { mutant, lines: linesOf(source) }, report, pageUrl),
    });
  }
  return comments;
}

function introduction(comments: readonly LineComment[]): string {
  return `waylay broke the changed lines on purpose, and the journeys missed ${count(comments.length, 'break')} here.`;
}

async function isAccepted(request: Promise<void>): Promise<boolean> {
  try {
    await request;
    return true;
  } catch (error) {
    if (hasStatus(error, 422)) return false;
    throw error;
  }
}

/** Replies on each thread whose mutant's verdict differs from the one last posted there. */
async function postVerdictChanges(report: Report, pull: PullRequest, threads: readonly Thread[]): Promise<number> {
  const verdicts = new Map(report.files.flatMap(({ mutants }) => mutants).map(({ id, verdict }) => [id, verdict]));
  const journeys = journeysOf(report);
  let replies = 0;
  for (const thread of threads) {
    const verdict = verdicts.get(thread.subject.mutant.id);
    if (verdict?.kind !== 'killed' && verdict?.kind !== 'survived') continue;
    let lastPosted = 'survived';
    for (const reply of thread.replies) {
      const tag = await pull.ownTag(reply);
      if (tag?.kind === 'status') lastPosted = tag.verdict;
    }
    if (lastPosted === verdict.kind) continue;
    await pull.reply(thread, statusComment(pull.project, verdict, journeys));
    replies++;
  }
  return replies;
}

async function postSummary(pull: PullRequest, body: string): Promise<Publication['summary']> {
  const earlier = await pull.summary();
  if (earlier?.body?.trim() === body.trim()) return 'unchanged';
  await (earlier ? pull.edit(earlier, body) : pull.comment(body));
  return earlier ? 'updated' : 'posted';
}

/** Evidence about another commit would mislead. */
async function currentEvidence(project: Project): Promise<string | undefined> {
  const head = await gitAnswer(project.dir, 'rev-parse', 'HEAD');
  try {
    const { commit } = z
      .object({ commit: z.string() })
      .parse(JSON.parse(readText(project, 'out/evidence.json', 64) ?? ''));
    return commit === head ? readText(project, 'out/evidence.md', 64) : undefined;
  } catch {
    return undefined;
  }
}
