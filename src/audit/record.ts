// Puts what an audit has found into the forms that are kept: `audit.json`, `report.json` and the ledger's entries.

import { count } from '../base/text.js';
import type { BuiltGraph } from '../graph/build.js';
import { withExposure } from '../graph/exposure.js';
import { type Kill, killOf } from '../ledger/kill.js';
import { isUsable } from '../mapping/map.js';
import { journeyName } from '../model/journey.js';
import { placeOf } from '../model/mutant.js';
import type { Report, ReportedFile, ReportedJourney, Sample } from '../model/report.js';
import { countVerdicts, scoreOf } from '../model/tally.js';
import { type EarlyOutcome, notRunCause } from '../session/outcome.js';
import { reportedFiles } from '../session/reported-files.js';
import type { Audit } from './audit.js';
import { Conclusions } from './conclusions.js';
import { frozenGroups } from './frozen.js';
import type { SuiteCode } from './reading/suite.js';
import { intervalOf } from './sample.js';
import type { AuditScope } from './scope.js';
import type { AuditState } from './state.js';
import { suiteVerdictOf } from './suite-verdict.js';
import { auditTrafficOf } from './traffic.js';
import { unguardedIn } from './unguarded.js';

export interface Circumstances extends Pick<Report, 'runners' | 'ms' | 'exact'> {
  readonly source: string;
  /** Present where the config names traffic. */
  readonly graph?: BuiltGraph;
  readonly scope: AuditScope;
  readonly code: SuiteCode;
  /** As it was before the audit. */
  readonly ledger: readonly Kill[];
  /** How it ended, unless it ended well. */
  readonly ending?: EarlyOutcome;
  readonly warnings: readonly string[];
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
  state: AuditState | undefined,
  circumstances: Circumstances,
): { audit: Audit; report: Report } {
  const { source, graph, scope, code, ledger, ending, runners, ms, warnings, exact } = circumstances;
  const isWhole = !scope.isNarrow && scope.admitsAll;
  const verdicts = state && graph ? withExposure(state.verdicts, state.planned, graph) : state?.verdicts;
  const planned = reportedFiles(scope.plan, verdicts ?? new Map(), notRunCause(ending));
  const files = inSample(planned, scope);
  const sample = ending ? undefined : sampleOf(planned, scope.seed);
  const outcome = ending ?? { kind: 'done', score: scoreOf(files, sample) };
  const journeys = state?.engine.history.journeys ?? [];
  const notes = [
    ...scope.plan.warnings,
    ...warnings,
    ...(graph?.warnings ?? []),
    ...(state ? [...state.engine.warnings, ...unread(state, code), ...losses(state, ledger)] : []),
  ];
  const { base, skipped } = scope.plan;
  const report: Report = {
    version: 1,
    outcome,
    sample,
    exact,
    base,
    runners,
    files,
    skipped,
    journeys,
    warnings: notes,
    ms,
  };
  if (!state) return { report, audit: { version: 1, source, isWhole, outcome, ...nothing } };

  const { engine, audited, matrix, weakenings } = state;
  const conclusions = new Conclusions(state);
  // Those that fail or are skipped are listed too, so that none goes missing without a word.
  const listed = engine.history.map.journeys.flatMap(({ journey, standing }, index) => {
    const isSetAside = !isUsable({ standing }) && !scope.isNarrow && scope.admits(journey);
    return audited.has(journey) || isSetAside ? conclusions.journeyOf(journeys[index] as ReportedJourney, journey) : [];
  });
  const killed = matrix.sites.filter((site) => matrix.having(site, 'killed').length > 0).map(({ mutant }) => mutant);
  const audit: Audit = {
    version: 1,
    source,
    isWhole,
    outcome,
    sample,
    journeys: listed,
    suiteMutants: weakenings.mutants.map((mutant) => suiteVerdictOf(mutant, conclusions)),
    matrix: conclusions.matrix,
    smallestSet: conclusions.smallestSet,
    // A change shows only some lines of a function.
    unguarded: base ? [] : planned.flatMap((file) => unguardedIn(file, killed)),
    frozen: frozenGroups(listed, code.files),
    traffic: graph && auditTrafficOf(state, graph, outcome, isWhole),
  };
  return { report, audit };
}

export function killsOf({ audited, matrix }: AuditState): Kill[] {
  return audited.journeys.flatMap((journey) =>
    matrix.killsOf(journey).flatMap((site) => {
      const cell = matrix.cell(site, journey);
      return cell?.state === 'killed' ? killOf(journey, site.mutant, cell.proof) : [];
    }),
  );
}

/** Leaves out the mutants that the sample did not take, with their lines. */
function inSample(files: readonly ReportedFile[], { scored }: AuditScope): ReportedFile[] {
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

function unread({ audited }: AuditState, code: SuiteCode): string[] {
  const journeys = audited.journeys.filter((journey) => !audited.canRead(journey));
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

function losses({ matrix }: AuditState, ledger: readonly Kill[]): string[] {
  const sites = new Map(matrix.sites.map((site) => [site.mutant.id, site]));
  return ledger.flatMap(({ journey, mutant, lossAccepted }) => {
    const site = sites.get(mutant.id);
    if (!site || lossAccepted || matrix.cell(site, journey)?.state !== 'passed') return [];
    return `Lost kill: "${journeyName(journey)}" once killed ${mutant.id} at ${placeOf(site.mutant)}, and now lets it through. See \`waylay verify\`.`;
  });
}
