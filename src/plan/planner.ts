// Plans the mutants of a change, and accounts for every changed line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadRules } from '../arid/index.js';
import { groupBy } from '../base/collections.js';
import { numeral } from '../base/text.js';
import { attachMarks } from '../marks/attach.js';
import { learnedAdjustment } from '../marks/ranking.js';
import type { LineAccount, Plan, PlannedFile } from '../model/mutant.js';
import type { Change, SkippedFile } from '../project/change.js';
import type { Project } from '../project/project.js';
import { parseSource, UnreadableSource } from '../syntax/parse.js';
import { addedSuppressions } from './added-suppressions.js';
import { StaticCheckers } from './build/build.js';
import { type CheckedDraft, type Choice, choose } from './choice.js';
import { type Draft, draftFile } from './draft.js';
import type { DraftLine } from './draft-line.js';
import { loadSafety } from './safety/safety.js';

export interface PlanRequest {
  readonly project: Project;
  readonly change: Change;
  readonly perLine?: 'one' | 'all';
  readonly seed?: number;
  readonly fallbacks?: boolean;
  readonly warnsOfSuppressions?: boolean;
}

/** If three breaks of a line all stop the twin from starting, so will the rest. */
const FALLBACKS = 2;
/** Files are type-checked in batches of about this many characters: the compiler has a fixed cost, but syntax trees are large. */
const BATCH_CHARACTERS = 600_000;

/** `onStep` is told, often, what is being done. */
export async function makePlan(request: PlanRequest, onStep: (message: string) => void): Promise<Plan> {
  const staticCheckers = new StaticCheckers(request.project);
  try {
    return await planWith(staticCheckers, request, onStep);
  } finally {
    staticCheckers.close();
  }
}

async function planWith(
  staticCheckers: StaticCheckers,
  request: PlanRequest,
  onStep: (message: string) => void,
): Promise<Plan> {
  const { project, change, perLine = 'one', seed } = request;
  const fallbacks = request.fallbacks === false ? 0 : FALLBACKS;
  const adjust = learnedAdjustment(project);
  const [rules, marks, ranking] = [await loadRules(project), attachMarks(project), { seed, adjust }];
  const safety = loadSafety(project, rules.open);
  const files: PlannedFile[] = [];
  let drafts: CheckedDraft[] = [];
  let room = BATCH_CHARACTERS;
  const finishDrafts = async (): Promise<void> => {
    const choices = new Map<DraftLine, Choice>();
    // One tsconfig after another, so that only one program is in memory.
    for (const [compiler, own] of groupBy(drafts, ({ checkers }) => checkers.compiler)) {
      for (const [line, choice] of await choose(own, onStep)) choices.set(line, choice);
      compiler?.release();
    }
    for (const { draft } of drafts) files.push(plannedFile(draft, choices, perLine));
    [drafts, room] = [[], BATCH_CHARACTERS];
  };
  const skipped: SkippedFile[] = [...change.skipped];

  for (const [index, file] of change.files.entries()) {
    onStep(`Planning: reading file ${numeral(index + 1)} of ${numeral(change.files.length)}`);
    try {
      const parsed = parseSource(file.path, readFileSync(join(project.dir, file.path), 'utf8'));
      const checkers = await staticCheckers.checkersFor(parsed);
      const typed = checkers.compiler !== undefined;
      const policy = {
        rules,
        marks,
        ranking,
        safety,
        perLine,
        fallbacks,
        typed,
        hasStaticChecker: typed || !!checkers.passesLint || !!checkers.templates?.typed,
      };
      drafts.push({ draft: draftFile(parsed, file, policy), checkers });
      room -= parsed.source.length;
    } catch (error) {
      if (!(error instanceof UnreadableSource)) throw error;
      skipped.push({ path: file.path, kind: 'unreadable', reason: error.message });
    }
    if (room <= 0 || !drafts[0]?.checkers.compiler) await finishDrafts();
  }

  await finishDrafts();
  const { base } = change;
  const suppressions = request.warnsOfSuppressions
    ? await addedSuppressions(project, { base, files }, rules.active)
    : [];
  return { base, files, skipped, warnings: [...staticCheckers.warnings, ...suppressions] };
}

function plannedFile(
  { path, source, lines }: Draft,
  choices: ReadonlyMap<DraftLine, Choice>,
  perLine: 'one' | 'all',
): PlannedFile {
  const offers = lines.map((line) => choices.get(line)?.accepted ?? []);
  const accepted = offers.map((own) => own.map(({ mutant }) => mutant));
  const withFallbacks = perLine === 'one' ? accepted.filter(({ length }) => length > 1) : [];
  return {
    path,
    source,
    mutants: accepted.flatMap((mutants) => (perLine === 'one' ? mutants.slice(0, 1) : mutants)),
    priorities: new Map(offers.flat().map(({ mutant, priority }) => [mutant.id, priority])),
    fallbacks: new Map(withFallbacks.map(([first, ...rest]) => [first?.id ?? '', rest])),
    suppressed: lines.flatMap((line) =>
      line.kind === 'arid' ? [{ mutant: line.mutant, rule: line.rule, reason: line.reason }] : [],
    ),
    lines: lines.map((line) => accountOf(line, choices.get(line))),
  };
}

function accountOf(draft: DraftLine, choice: Choice | undefined): LineAccount {
  const { line } = draft;
  if (draft.kind === 'arid') return { line, kind: 'arid', rule: draft.rule, reason: draft.reason };
  if (draft.kind !== 'offered') return draft;
  if (choice?.accepted.length) return { line, kind: 'mutated' };
  const otherwise = draft.otherwise();
  return choice?.rejected && otherwise.kind !== 'held-back' ? { line, kind: 'guarded' } : otherwise;
}
