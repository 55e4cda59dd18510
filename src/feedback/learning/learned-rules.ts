// Works out what the marks teach, and writes it down.
import { isDeepStrictEqual } from 'node:util';
import { loadRules } from '../../arid/index.js';
import type { Rule } from '../../arid/rule.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Mark } from '../../marks/mark.js';
import { readMarks } from '../../marks/marks.js';
import { readShifts, type Shift, shiftsFrom, writeShifts } from '../../marks/ranking.js';
import type { Project } from '../../project/project.js';
import { readText, removeStored, writeText } from '../../project/store.js';
import { isBorneOut } from './borne-out.js';
import { choose } from './choice.js';
import { takenBy } from './evidence.js';
import { type Proposal, propose } from './proposals.js';
import { isUnedited, renderRuleFile } from './rule-file.js';
import { RuleImpact, type SilencedLine } from './rule-impact.js';

/** A rule is refused if it passes both. */
export const limits = { share: 0.1, mutants: 50 } as const;

export interface LearnedRule extends Proposal {
  /** What its file should say, and how that compares with what it says now. */
  readonly text: string;
  readonly status: 'new' | 'changed' | 'unchanged';
  readonly lines: readonly SilencedLine[];
  /** The ids of the mutants that it takes although the ledger has a kill of them. */
  readonly kills: readonly string[];
}

export interface LearnedRules {
  readonly marks: number;
  /** In the whole app. Counted only if some rule was proposed. */
  readonly mutants: number;
  readonly rules: readonly LearnedRule[];
  /** Too wide. */
  readonly refused: readonly LearnedRule[];
  /** Learned earlier, and no longer borne out. */
  readonly retired: readonly Rule[];
  /** Learned earlier, and then edited or turned off. */
  readonly leftAlone: readonly Rule[];
  /** People's own rules that match productive marks. */
  readonly clashes: readonly { readonly rule: Rule; readonly marks: readonly Mark[] }[];
  /** Unproductive marks that no rule explains. */
  readonly unexplained: number;
  readonly shifts: readonly Shift[];
  readonly shiftsChanged: boolean;
}

/** Writes nothing. The result does not depend on what was learned before, unless a person has edited that. */
export async function learn(project: Project, impact: RuleImpact = new RuleImpact(project)): Promise<LearnedRules> {
  const marks = readMarks(project);
  const { active, disabled } = await loadRules(project);
  const textOf = (rule: Rule) => readText(project, storedPath(rule))?.replaceAll('\r\n', '\n');
  const ours = active.filter((rule) => rule.source === 'learned' && isUnedited(textOf(rule) ?? ''));
  const standing = active.filter((rule) => !ours.includes(rule));
  const theirs = [...standing, ...disabled].filter(({ source }) => source !== 'built-in');

  const examples = impact.examplesOf(marks);
  const valued = examples.filter(({ mark }) => mark.word === 'productive');
  const covered = new Set(takenBy(project, standing, examples));
  const listed = new Set(theirs.flatMap((rule) => rule.marks));
  const open = examples.filter((one) => !valued.includes(one) && !covered.has(one) && !listed.has(one.mark.mutant.id));
  const proposals = propose(project, open, valued);
  const rulesOf = (some: readonly Proposal[]) => some.map(({ rule }) => rule);
  await impact.measure(rulesOf(proposals), standing);

  const killed = new Set(readLedger(project).kills.map(({ mutant }) => mutant.id));
  function detailed(proposal: Proposal): LearnedRule {
    const { lines, ids } = impact.effectOf(proposal.rule);
    const [text, present] = [renderRuleFile(proposal), textOf(proposal.rule)];
    const status = present === undefined ? 'new' : present === text ? 'unchanged' : 'changed';
    return { ...proposal, text, status, lines, kills: [...ids].filter((id) => killed.has(id)) };
  }

  const refused: Proposal[] = [];
  const chosen = choose(proposals, {
    reach: ({ rule }) => impact.effectOf(rule).ids.size,
    admits(proposal, others) {
      if (!isBorneOut(proposal, { rivals: proposals, chosen: others }, impact)) return false;
      if (impact.effectOf(proposal.rule).lines.length > Math.max(limits.mutants, limits.share * impact.mutants)) {
        if (!refused.some(({ support }) => support.some((one) => proposal.support.includes(one))))
          refused.push(proposal);
        return false;
      }
      // Rules that each spare a mutant can take it together, as when they share the body of an `if`.
      const together = [...rulesOf([proposal, ...others]), ...standing];
      return takenBy(project, together, valued).every((example) => covered.has(example));
    },
  });
  const isTheirs = ({ rule }: Proposal) => theirs.some(({ id }) => id === rule.id) || !isFreeToWrite(textOf(rule));
  const rules = chosen.filter((proposal) => !isTheirs(proposal));
  const explained = new Set(chosen.flatMap(({ support }) => support));
  const unexplained = open.filter((example) => !explained.has(example));
  // A mark that a rule explains speaks of its line, and not of its operator.
  const shifts = shiftsFrom([...valued, ...unexplained].map(({ mark }) => mark));

  return {
    marks: marks.length,
    mutants: impact.mutants,
    rules: rules.map(detailed),
    refused: refused.map(detailed),
    retired: ours.filter(({ file }) => !rules.some(({ rule }) => rule.file === file)),
    leftAlone: theirs.filter(({ source }) => source === 'learned'),
    clashes: theirs
      .filter((rule) => active.includes(rule))
      .map((rule) => ({ rule, marks: takenBy(project, [rule], valued).map(({ mark }) => mark) }))
      .filter((clash) => clash.marks.length > 0),
    unexplained: unexplained.length,
    shifts,
    shiftsChanged: !isDeepStrictEqual(new Set(readShifts(project)), new Set(shifts)),
  };
}

export async function writeLearned(project: Project, { rules, retired, shifts }: LearnedRules): Promise<void> {
  // A renamed file has the id of its successor, so it goes first.
  for (const rule of retired) removeStored(project, storedPath(rule));
  for (const { rule, text, status } of rules)
    if (status !== 'unchanged') await writeText(project, storedPath(rule), text);
  await writeShifts(project, shifts);
}

export function changesAnything({ rules, retired, shiftsChanged }: LearnedRules): boolean {
  return shiftsChanged || retired.length > 0 || rules.some(({ status }) => status !== 'unchanged');
}

function isFreeToWrite(text: string | undefined): boolean {
  return text === undefined || isUnedited(text);
}

function storedPath({ file }: Rule): string {
  return file.replace(/^\.waylay\//, '');
}
