// `mutation.json`: a report in the shape of mutation-testing-report-schema, which other tools read.

import { groupBy, sumBy } from '../base/collections.js';
import { messageLines } from '../base/text.js';
import { journeyName } from '../model/journey.js';
import type { Mutant } from '../model/mutant.js';
import type { JudgedMutant, Report } from '../model/report.js';
import { type JourneysById, journeysOf } from '../model/report.js';
import type { Verdict } from '../model/verdict.js';
import type { Project } from '../project/project.js';
import { hasMarkup, isTypeScriptName } from '../project/source-kinds.js';
import { explain } from './wording.js';

const statuses = {
  killed: 'Killed',
  survived: 'Survived',
  unreached: 'NoCoverage',
  inconclusive: 'RuntimeError',
  'not-run': 'Pending',
  suppressed: 'Ignored',
} as const satisfies Record<Verdict['kind'], string>;

interface MutantResult extends Pick<Mutant, 'id' | 'description' | 'location' | 'replacement'> {
  readonly mutatorName: string;
  readonly status: (typeof statuses)[Verdict['kind']] | 'Timeout';
  readonly statusReason: string;
  readonly coveredBy: readonly string[];
  readonly killedBy: readonly string[];
  readonly testsCompleted: number;
  readonly duration: number;
}

interface TestDefinition {
  readonly id: string;
  readonly name: string;
  readonly location?: Pick<Mutant['location'], 'start'>;
}

export interface MutationJson {
  readonly schemaVersion: '2';
  readonly thresholds: { readonly high: number; readonly low: number };
  readonly framework: { readonly name: 'waylay' };
  readonly files: Record<string, { language: string; source: string; mutants: MutantResult[] }>;
  readonly testFiles: Record<string, { tests: TestDefinition[] }>;
}

/** The result holds no absolute path, so that it is the same on every machine. */
export function toMutationJson(_project: Pick<Project, 'dir'>, report: Report): MutationJson {
  const journeys = journeysOf(report);
  const files = report.files.map(({ path, source, mutants }) => [
    path,
    { language: languageOf(path), source, mutants: mutants.map((mutant) => resultOf(mutant, journeys)) },
  ]);
  const testFiles = [...groupBy(report.journeys, ({ file }) => file)].map(([file, found]) => [
    file,
    {
      tests: found.map((journey) => ({
        id: journey.id,
        name: journeyName(journey),
        ...(journey.line >= 1 && { location: { start: { line: journey.line, column: 1 } } }),
      })),
    },
  ]);
  return {
    schemaVersion: '2',
    // The schema demands these. They only colour the score in a viewer.
    thresholds: { high: 80, low: 60 },
    framework: { name: 'waylay' },
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
  };
}

function resultOf(mutant: JudgedMutant, journeys: JourneysById): MutantResult {
  const { id, description, location, replacement, verdict, trials } = mutant;
  const killedBy = verdict.kind === 'killed' ? [verdict.journey] : [];
  return {
    id,
    mutatorName: mutant.operator,
    description,
    location,
    replacement,
    status: verdict.kind === 'killed' && verdict.how === 'hang' ? 'Timeout' : statuses[verdict.kind],
    statusReason: reasonOf(verdict, journeys),
    coveredBy: [...new Set([...mutant.reachedBy, ...killedBy])],
    killedBy,
    testsCompleted: trials.filter(({ control, status }) => !control && ['passed', 'failed'].includes(status)).length,
    duration: Math.round(sumBy(trials, ({ ms }) => ms)),
  };
}

function reasonOf(verdict: Verdict, journeys: JourneysById): string {
  if (verdict.kind === 'suppressed') return verdict.rule;
  const { why } = explain(verdict, journeys);
  return verdict.kind === 'killed' ? [why, ...messageLines(verdict.message)].join('\n') : why;
}

function languageOf(path: string): string {
  if (isTypeScriptName(path)) return 'typescript';
  return hasMarkup(path) ? 'html' : 'javascript';
}
