// Puts what an audit has found into the forms that are kept: `audit.json`, `report.json` and the ledger's entries.
import { reportedFiles } from '../jobs/list.js';
import { type Kill, killOf } from '../ledger/kill.js';
import { placeOf } from '../report/findings.js';
import type { Outcome, Report, ReportedFile, ReportedJourney } from '../report/report.js';
import { countVerdicts, scoreOf } from '../report/tally.js';
import { count } from '../report/text.js';
import { journeyName } from '../report/wording.js';
import type { Audit, Sample } from './audit.js';
import type { Auditor, Progressing } from './auditor.js';
import { Conclusions } from './conclusions.js';
import { frozenGroups } from './frozen.js';
import type { SuiteCode } from './reading/suite.js';
import type { Remit } from './remit.js';
import { intervalOf } from './sample.js';
import { suiteVerdictOf } from './suite-verdict.js';
import { unguardedIn } from './unguarded.js';

export interface Circumstances extends Pick<Report, 'runners' | 'ms'> {
  readonly remit: Remit;
  readonly code: SuiteCode;
  /** As it was before the audit. */
  readonly ledger: readonly Kill[];
  /** How it ended, unless it ended well. */
  readonly ending?: Outcome;
  readonly seed: number;
}

const nothing = {
  journeys: [],
  suiteMutants: [],
  matrix: [],
  smallestSet: { journeys: [], ms: 0 },
  unguarded: [],
  frozen: [],
};

export function recordOf(
  { ground, finished, warnings }: Auditor,
  circumstances: Circumstances,
): { audit: Audit; report: Report } {
  const { remit, code, ledger, ending, runners, ms, seed } = circumstances;
  const cause = ending?.kind === 'untrusted' || ending?.kind === 'interrupted' ? ending.kind : 'budget';
  const planned = reportedFiles(remit.plan, ground?.verdicts.judged ?? new Map(), cause);
  const files = inSample(planned, remit);
  const outcome = ending ?? { kind: 'done', score: scoreOf(files) };
  const journeys = ground ? journeysOf(ground) : [];
  const notes = [...warnings, ...(ground ? [...unread(ground, code), ...losses(ground, ledger)] : [])];
  const { base, skipped } = remit.plan;
  const report: Report = { version: 1, outcome, base, runners, files, skipped, journeys, warnings: notes, ms };
  if (!ground) return { report, audit: { version: 1, outcome, ...nothing } };

  const { lab, cast, matrix, weakenings } = ground;
  const conclusions = new Conclusions(ground, finished);
  // Those that fail or are skipped are listed too, so that none goes missing without a word.
  const audited = lab.map.journeys.flatMap(({ journey }, index) => {
    const isSetAside = !lab.docket.records.has(journey.id) && !remit.isNarrow && remit.admits(journey);
    return cast.has(journey) || isSetAside ? conclusions.journeyOf(journeys[index] as ReportedJourney, journey) : [];
  });
  const killed = matrix.sites.filter((site) => matrix.having(site, 'killed').length > 0).map(({ mutant }) => mutant);
  const audit: Audit = {
    version: 1,
    outcome,
    sample: ending ? undefined : sampleOf(planned, seed),
    journeys: audited,
    suiteMutants: weakenings.mutants.map((mutant) => suiteVerdictOf(mutant, conclusions)),
    matrix: conclusions.matrix,
    smallestSet: conclusions.smallestSet,
    // A change shows only some lines of a function.
    unguarded: base ? [] : planned.flatMap((file) => unguardedIn(file, killed)),
    frozen: frozenGroups(audited, code.files),
  };
  return { report, audit };
}

export function killsOf({ ground }: Auditor): Kill[] {
  return (ground?.cast.journeys ?? []).flatMap((journey) =>
    (ground?.matrix.killsOf(journey) ?? []).flatMap((site) => {
      const cell = ground?.matrix.cell(site, journey);
      return cell?.state === 'killed' ? killOf(journey, site.mutant, cell.proof) : [];
    }),
  );
}

function journeysOf({ lab }: Progressing): ReportedJourney[] {
  return lab.map.journeys.map(({ journey, standing, ms, failure }) => {
    const { id, runner, project, file, line, titlePath, tags } = journey;
    const flaky = lab.docket.records.get(id)?.flaky;
    return { id, runner, project, file, line, titlePath, tags, standing: flaky ? 'flaky' : standing, ms, failure };
  });
}

/** Leaves out the mutants that the sample did not take, with their lines. */
function inSample(files: readonly ReportedFile[], { scored }: Remit): ReportedFile[] {
  const taken = new Set(scored.map(({ id }) => id));
  return files.map((file) => {
    const mutants = file.mutants.filter(({ id, verdict }) => taken.has(id) || verdict.kind === 'suppressed');
    const kept = new Set(mutants.map(({ location }) => location.start.line));
    return { ...file, mutants, lines: file.lines.filter(({ kind, line }) => kind !== 'mutated' || kept.has(line)) };
  });
}

function sampleOf(files: readonly ReportedFile[], seed: number): Sample | undefined {
  const { killed, survived, unreached, 'not-run': left } = countVerdicts(files);
  const size = killed + survived + unreached;
  const population = size + left;
  return size > 0 && left > 0 ? { seed, size, population, interval: intervalOf(killed, size, population) } : undefined;
}

function unread({ cast }: Progressing, code: SuiteCode): string[] {
  const journeys = cast.journeys.filter((journey) => !cast.canRead(journey));
  const [first] = journeys;
  return [
    ...[...code.unread].map(
      ([path, reason]) => `${path} cannot be read, so its assertions are not audited: ${reason}.`,
    ),
    ...(first
      ? [
          `The assertions of ${count(journeys.length, 'journey')} are not audited, since waylay cannot read ${journeys.length > 1 ? 'their' : 'its'} code, such as "${journeyName(first)}".`,
        ]
      : []),
  ];
}

function losses({ matrix }: Progressing, ledger: readonly Kill[]): string[] {
  const sites = new Map(matrix.sites.map((site) => [site.mutant.id, site]));
  return ledger.flatMap(({ journey, mutant, lossAccepted }) => {
    const site = sites.get(mutant.id);
    if (!site || lossAccepted || matrix.cell(site, journey)?.state !== 'passed') return [];
    return `Lost kill: "${journeyName(journey)}" once killed ${mutant.id} at ${placeOf(site.mutant)}, and now lets it through. See \`waylay verify\`.`;
  });
}
