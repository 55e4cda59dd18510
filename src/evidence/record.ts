// Makes the evidence out of what was seen and what the author says. Under `--redact`, the journeys are redacted first.
import { count } from '../base/text.js';
import { readMarks } from '../marks/marks.js';
import type { Report } from '../model/report.js';
import { git, gitAnswer } from '../project/git.js';
import { projectPath, repositoryPath } from '../project/paths.js';
import { type JourneyRedactor, withheld } from '../verifier/journey-redactor.js';
import type { RunSession } from '../verifier/run-session.js';
import type { ComparedJourney, Evidence, EvidenceMutant, Result, Totals } from './evidence.js';
import { gapsOf } from './gaps.js';
import type { Gathered } from './gather.js';
import { type EvidenceGate, readinessOf } from './readiness.js';

export interface Claims {
  /** The change, in a sentence. Default: the subject of its last commit. */
  readonly change?: string;
  /** No behaviour changes. */
  readonly refactor?: boolean;
  /** The impact, in the author's words: users a day, cost, and how those were found. */
  readonly users?: string;
  readonly cost?: string;
  readonly method?: string;
  readonly failOn?: readonly EvidenceGate[];
}

/** `report` is the one that may be shown. */
export async function recordOf(session: RunSession, seen: Gathered, report: Report, claims: Claims): Promise<Evidence> {
  const { userProject, project, journeyRedactor, trustedVerifier } = session;
  const { trees, change, base, former, ownKills } = seen;
  const { refactor = false, failOn = project.config.failOn } = claims;
  const shown = (text: string | undefined) => text && (journeyRedactor ? withheld : text);
  const journeys = seen.journeys.map((journey) => (journeyRedactor ? redacted(journey, journeyRedactor) : journey));
  const { uncompared, differences } = seen.changesSeen;
  const changesSeen = {
    ...seen.changesSeen,
    uncompared: uncompared.map((id) => journeyRedactor?.id(id) ?? id),
    differences: journeyRedactor ? [] : differences,
  };
  const failures = {
    changeFailure: shown(change.startFailure),
    baseFailure: shown(base.own.startFailure ?? (change.startFailure ? undefined : base.overlaid.startFailure)),
    installFailure: shown(base.installFailure),
  };

  const isApp = (path: string): boolean => trees.partOf(repositoryPath(project, path)) === 'app';
  const accounted = new Set([...report.files, ...report.skipped].map(({ path }) => path));
  const shrunk = trees.differing
    .map((path) => projectPath(project, path))
    .filter((path) => isApp(path) && !accounted.has(path));
  const notes = [
    failures.installFailure && `The base ran with the change's packages. ${failures.installFailure}`,
    former?.startFailure && `The base's journeys could not be run on the change. ${shown(former.startFailure)}`,
    ...base.overlaid.warnings.map((warning) => `On the base: ${shown(warning)}`),
    refactor && !journeys.some(({ covers }) => covers) && 'No journey was seen to cover the touched code.',
    refactor &&
      uncompared.length > 0 &&
      `The recordings of ${count(uncompared.length, 'journey')} could not be compared.`,
    !seen.canFilm &&
      "There are no videos, since Playwright's ffmpeg is missing. `npx playwright install ffmpeg` adds it.",
  ].filter((note) => typeof note === 'string');
  const ofApp = { ...report, skipped: report.skipped.filter(({ path }) => isApp(path)) };

  const range = `${trees.base.commit}..HEAD`;
  const subject = await gitAnswer(
    userProject.repository,
    'log',
    '-1',
    '--no-merges',
    '--no-show-signature',
    '--format=%s',
    range,
    '--',
  );
  const edits = (await git(userProject.repository, 'status', '--porcelain', '-z', '--untracked-files=normal')).split(
    '\0',
  );
  return {
    version: 1,
    ...readinessOf({ journeys, report, refactor, failOn, changesSeen, ...failures }),
    commit: trees.commit,
    uncommitted: edits.some((edit) => edit && !/[ /](\.waylay|node_modules)(\/|$)/.test(edit)),
    base: trees.base,
    trusted: trustedVerifier?.name,
    redacted: journeyRedactor !== undefined,
    change: { sentence: given(claims.change) ?? given(subject), refactor },
    totals: {
      base: base.own.startFailure ? undefined : totalsOf(base.own.results),
      change: totalsOf(seen.journeys.flatMap(({ after }) => after ?? [])),
    },
    journeys,
    changesSeen,
    mutants: mutantsOf(session, report),
    checks: report.checks,
    impact: {
      users: given(claims.users),
      cost: given(claims.cost),
      method: given(claims.method),
      touched: given(claims.users) || !report.touched?.screens.length ? undefined : report.touched,
    },
    notVerified: gapsOf({ report: ofApp, journeys, ownKills, shrunk, notes }),
  };
}

function given(text: string | undefined): string | null {
  return text?.trim() || null;
}

function totalsOf(results: readonly Result[]): Totals {
  return { passed: results.filter(({ status }) => status === 'passed').length, total: results.length };
}

function mutantsOf({ project }: RunSession, { files }: Report): EvidenceMutant[] {
  const marks = new Map(readMarks(project).map((mark) => [mark.mutant.id, mark]));
  return files
    .flatMap(({ mutants }) => mutants)
    .map(({ id, file, location, description, verdict }) => {
      const mark = marks.get(id);
      const review = mark && { word: mark.word, reason: mark.reason, by: mark.github?.by };
      return { id, file, line: location.start.line, description, verdict, review };
    });
}

function redacted(journey: ComparedJourney, journeyRedactor: JourneyRedactor): ComparedJourney {
  const bare = (result: Result | undefined) => result && { status: result.status, runs: result.runs };
  return {
    ...journeyRedactor.journey(journey),
    finding: journey.finding,
    origin: journey.origin,
    covers: journey.covers,
    before: bare(journey.before),
    after: bare(journey.after),
    formerlyBefore: bare(journey.formerlyBefore),
    formerlyAfter: bare(journey.formerlyAfter),
  };
}
