// Joins the shards' reports into the one that a single run would have written.

import { groupBy } from '../base/collections.js';
import { withHoles } from '../difference/holes.js';
import { journeyName } from '../model/journey.js';
import type { CheckTable, JudgedMutant, Outcome, Report, ReportedFile, ReportedJourney } from '../model/report.js';
import { scoreOf } from '../model/tally.js';
import type { Verdict } from '../model/verdict.js';
import type { Part } from './gather.js';

export function joinShards(parts: readonly [Part, ...Part[]]): Report {
  const [{ shard, origin: _, ...first }] = parts;
  const journeys = joinJourneys(parts);
  const untrusted = parts.find(({ outcome }) => outcome.kind === 'untrusted');
  const judged = parts.flatMap((part) => (untrusted ? mutantsOf(part).map(withdrawn) : reviewed(part, journeys)));
  const files = withHoles(withMutants(first.files, judged, shard.mutants));
  return {
    ...first,
    outcome: outcomeOf(parts, files),
    runners: [...new Set(parts.flatMap(({ runners }) => runners))],
    files,
    journeys: [...journeys.values()],
    warnings: [...new Set(parts.flatMap(({ warnings }) => warnings))],
    checks: untrusted ? undefined : joinChecks(parts),
    ms: Math.max(...parts.map(({ ms }) => ms)),
  };
}

function passes({ standing }: ReportedJourney): boolean {
  return standing === 'sound' || standing === 'flaky';
}

function mutantsOf({ files }: Part): JudgedMutant[] {
  return files.flatMap(({ mutants }) => mutants).filter(({ verdict }) => verdict.kind !== 'suppressed');
}

function withdrawn(mutant: JudgedMutant): JudgedMutant {
  return { ...mutant, verdict: { kind: 'not-run', cause: 'untrusted' }, reachedBy: [], trials: [] };
}

/** Every shard lists the suppressed mutants. `order` settles those that start at one place. */
function withMutants(files: Report['files'], judged: JudgedMutant[], order: readonly string[]): ReportedFile[] {
  const byId = new Map(judged.map((mutant) => [mutant.replaces ?? mutant.id, mutant]));
  const byFile = groupBy(
    order.flatMap((id) => byId.get(id) ?? []),
    ({ file }) => file,
  );
  return files.map((file) => {
    const suppressed = file.mutants.filter(({ verdict }) => verdict.kind === 'suppressed');
    const mutants = [...(byFile.get(file.path) ?? []), ...suppressed];
    return { ...file, mutants: mutants.sort((a, b) => a.range[0] - b.range[0]) };
  });
}

function outcomeOf(parts: readonly Part[], files: Report['files']): Outcome {
  for (const { outcome, shard } of parts) {
    if (outcome.kind === 'untrusted')
      return { ...outcome, cause: `Shard ${shard.index}/${shard.count}: ${outcome.cause}` };
  }
  const interrupted = parts.some(({ outcome }) => outcome.kind === 'interrupted');
  return interrupted ? { kind: 'interrupted' } : { kind: 'done', score: scoreOf(files) };
}

function joinChecks(parts: readonly Part[]): CheckTable | undefined {
  const tables = parts.flatMap(({ checks }) => checks ?? []);
  if (tables.length === 0 || parts.some((part) => !part.checks && mutantsOf(part).length > 0)) return undefined;
  const distinct = <T extends { name: string }>(checks: T[]): T[] =>
    [...groupBy(checks, ({ name }) => name).values()].map(([first]) => first);
  return {
    order: distinct(tables.flatMap(({ order }) => order)),
    setAside: distinct(tables.flatMap(({ setAside }) => setAside)),
    rows: tables.flatMap(({ rows }) => rows).sort((a, b) => Number(Boolean(a.stop)) - Number(Boolean(b.stop))),
  };
}

/** A journey that passed in one shard and failed in another is flaky. */
function joinJourneys(parts: readonly Part[]): Map<string, ReportedJourney> {
  const byId = groupBy(
    parts.flatMap(({ journeys }) => journeys),
    ({ id }) => id,
  );
  const joined = [...byId].map(([id, seen]): [string, ReportedJourney] => {
    const passed = seen.find(passes);
    const failed = seen.find(({ standing }) => standing === 'flaky' || standing === 'known-failure');
    return [id, passed && failed ? { ...passed, standing: 'flaky', failure: failed.failure } : (passed ?? seen[0])];
  });
  return new Map(joined);
}

/** A single run tries a mutant again when it learns something new of a journey. A merge cannot, so it makes the verdict inconclusive. */
function reviewed(part: Part, journeys: ReadonlyMap<string, ReportedJourney>): JudgedMutant[] {
  const name = `shard ${part.shard.index}/${part.shard.count}`;
  const overall = ({ id }: ReportedJourney): ReportedJourney => journeys.get(id) as ReportedJourney;
  const setAside = part.journeys.find((journey) => !passes(journey) && passes(overall(journey)));
  const overtrusted = part.journeys.filter((one) => one.standing === 'sound' && overall(one).standing === 'flaky');

  function doubt(verdict: Verdict): string | undefined {
    const killer = verdict.kind === 'killed' && overtrusted.find(({ id }) => id === verdict.journey);
    if (killer) return `"${journeyName(killer)}" killed it in ${name}, but failed with no mutant on in another.`;
    if (!setAside || (verdict.kind !== 'survived' && verdict.kind !== 'unreached')) return undefined;
    return `"${journeyName(setAside)}" might have killed it. It was set aside in ${name}, but passed in another.`;
  }

  return mutantsOf(part).map((mutant) => {
    const detail = doubt(mutant.verdict);
    return detail ? { ...mutant, verdict: { kind: 'inconclusive', cause: 'flaky', detail } } : mutant;
  });
}
