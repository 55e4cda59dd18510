// The `suggest` job: assertions for the last run's survivors, each proved, as a patch or written into the journeys.
import { z } from 'zod';
import { WaylayError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import { withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import { fingerprint } from '../mapping/fingerprint.js';
import { readMarks } from '../marks/marks.js';
import { type JudgedMutant, journeysOf, type Report } from '../model/report.js';
import { type Format, readCached, removeStored, writeStored, writeText } from '../project/store.js';
import { holesToShow } from '../report/holes.js';
import { findMutant, readReport } from '../report/read.js';
import { withSuggestions } from '../report/suggestions.js';
import { verdictNames } from '../report/wording.js';
import { writeReports } from '../report/write.js';
import { type JourneyOptions, type Session, withSession } from '../session/session.js';
import { refuseChanged } from '../suggest/journey-files.js';
import { differencesOf } from '../suggest/other-journeys.js';
import { patchOf, writeInto } from '../suggest/patch.js';
import type { Reason } from '../suggest/reasons.js';
import { type Answer, findAssertions } from '../suggest/search.js';
import type { Suggestions } from '../suggest/suggestions.js';
import { hashOf } from '../twin/file-hash.js';
import { mapUnlessKept, runnerAfter } from './last-run.js';

export interface SuggestOptions extends Omit<JourneyOptions, 'budgetMs' | 'workers' | 'exact'> {
  /** Survivors of the last run, each by its id, the start of that, or `FILE:LINE`. Default: all. */
  readonly ids?: readonly string[];
  /** Add the assertions to the journeys' files. */
  readonly write?: boolean;
}

/** The last proof, so that `--write` adds the very lines that were shown, and at once. */
const lastProof = 'cache/suggestions.json';
const proofFormat: Format<{ inputs: string; answers: [string, Answer][] }> = {
  version: 1,
  schema: z.object({ inputs: z.string(), answers: z.array(z.tuple([z.string(), z.custom<Answer>(Boolean)])) }),
  maxMiB: 64,
};

export async function suggest(options: SuggestOptions = {}): Promise<Suggestions> {
  const report = readReport({ dir: options.cwd ?? process.cwd() });
  const survivors = survivorsOf(report, options.ids ?? []);

  return withSession({ ...options, runner: runnerAfter(report, options) }, async (session) => {
    const { project } = session;
    const marks = options.ids?.length ? [] : readMarks(project);
    const dismissed = new Set(marks.flatMap(({ word, mutant }) => (word === 'unproductive' ? mutant.id : [])));
    const visible = survivors.filter((one) => !dismissed.has(one.id) && differencesOf(one).length > 0);
    const answers = visible.length > 0 ? await answersFor(visible, report, session) : new Map<string, Answer>();

    const all = survivors.map((mutant) => ({ mutant, ...(answers.get(mutant.id) ?? whyUnseen(mutant, dismissed)) }));
    const closed = all.filter((one) => 'suggestion' in one);
    const suggestions = closed.map(({ suggestion }) => suggestion);
    const patch = patchOf(project, suggestions);
    if (readReport(project).ms !== report.ms)
      throw new WaylayError('A newer run has replaced the report.', 'Run `npx waylay suggest` again.');
    if (patch) await writeText(project, 'out/suggestions.patch', patch);
    else removeStored(project, 'out/suggestions.patch');
    if (options.write) writeInto(project, suggestions);
    const toShow = new Map(options.write ? [] : closed.map(({ mutant, suggestion }) => [mutant.id, suggestion]));
    await writeReports(
      project,
      withSuggestions(report, ({ id }) => toShow.get(id)),
    );
    return { closed, left: all.filter((one) => 'reason' in one), patch, written: Boolean(options.write && patch) };
  });
}

function survivorsOf(report: Report, ids: readonly string[]): JudgedMutant[] {
  if (report.outcome.kind === 'untrusted')
    throw new WaylayError('The last run cannot be trusted, so neither can its survivors.', report.outcome.remedy);
  if (ids.length === 0) return holesToShow(report).flatMap((hole) => hole.map(({ mutant }) => mutant));
  const named = [...new Set(ids.map((id) => findMutant(report, id)))];
  const other = named.find(({ verdict }) => verdict.kind !== 'survived');
  if (!other) return named;
  throw new WaylayError(
    `The mutant ${oneLine(other.id)} is no survivor: its verdict is ${verdictNames[other.verdict.kind]}.`,
    'Name survivors only, or none to take them all.',
  );
}

function whyUnseen({ id, verdict }: JudgedMutant, dismissed: ReadonlySet<string>): { reason: Reason } {
  if (dismissed.has(id)) return { reason: 'unproductive' };
  if (verdict.kind === 'survived' && verdict.why === 'never-differed') return { reason: 'never-differed' };
  return { reason: verdict.kind === 'survived' && verdict.nothingVisible ? 'nothing-visible' : 'unrecorded' };
}

async function answersFor(survivors: JudgedMutant[], report: Report, session: Session): Promise<Map<string, Answer>> {
  const { project } = session;
  const files = report.files.flatMap(({ path, source }) => {
    const mutants = survivors.filter(({ file }) => file === path);
    return mutants.length > 0 ? { path, source, mutants } : [];
  });
  const differences = survivors.flatMap(differencesOf);
  refuseChanged(project, [
    ...files.map(({ path, source }) => [path, hashOf(source)] as const),
    ...differences.flatMap(({ step: { place }, fileHash }) =>
      place && fileHash ? [[place.file, fileHash] as const] : [],
    ),
  ]);

  const context = session.engineContext();
  const setup = { instrumented: await instrumentFiles(files, session) };
  const kept = readCached(project, lastProof, proofFormat);
  const { inputs, mapping } = await withEngine(context, setup, async (engine) => {
    const inputs = fingerprint(engine.tree, [
      project.config,
      context.suites,
      survivors.map(({ id }) => id),
      differences,
    ]);
    if (kept?.inputs === inputs) return { inputs };
    await mapUnlessKept(engine);
    return { inputs, mapping: engine.mapping };
  });
  if (!mapping) {
    session.onProgress({ kind: 'note', message: 'Nothing has changed since these assertions were proved.' });
    return new Map(kept?.answers);
  }
  const answers = await findAssertions(context, { ...setup, mapping }, survivors, journeysOf(report));
  await writeStored(project, lastProof, proofFormat, { inputs, answers: [...answers] });
  return answers;
}
