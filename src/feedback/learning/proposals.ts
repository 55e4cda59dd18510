// Proposes a rule for each trait that enough unproductive marks share, narrowed to spare the productive ones.
import type { Rule } from '../../arid/rule.js';
import { groupBy } from '../../base/collections.js';
import { keyOf, marksNeeded, type Trait } from '../../marks/trait.js';
import type { Project } from '../../project/project.js';
import { draftRule } from './draft-rule.js';
import { countLines, type Example, takenBy } from './evidence.js';
import { isWholeDispatcher } from './topics.js';

export interface Proposal {
  readonly trait: Trait;
  readonly rule: Rule;
  /** The unproductive marks that it explains. */
  readonly support: readonly Example[];
  /** The productive marks that it was narrowed for. */
  readonly spared: readonly Example[];
}

/** With this many marks for each one against, a rule loses only the files of those against. */
const clearMajority = 4;
/** With marks on this many lines that only choose or hold its matches, a rule takes such lines too. */
const indirectLinesNeeded = 2;

export function propose(project: Project, dismissed: readonly Example[], valued: readonly Example[]): Proposal[] {
  const claims = dismissed.flatMap((example) => example.traits.map((trait) => ({ trait, example })));

  function against({ trait, rule }: Proposal, spreads: boolean): Example[] {
    const gone = valued.filter((example) => {
      const own = example.today ? undefined : traitLike(example, trait);
      return own && (spreads || !own.indirect);
    });
    return [...takenBy(project, [rule], valued), ...gone];
  }

  function narrowed(whole: Proposal): Proposal | undefined {
    const stands = ({ trait, rule, support }: Proposal) =>
      countLines(support) >= marksNeeded(trait) && takenBy(project, [rule], valued).length === 0;
    const ways = whole.trait.kind === 'path' ? [] : [withoutCallees(whole), withinFiles(whole)];
    return ways.find((proposal) => proposal && stands(proposal));
  }

  return [...groupBy(claims, ({ trait }) => keyOf(trait)).values()].flatMap((shared) => {
    const indirect = shared.filter(({ trait }) => trait.indirect).map(({ example }) => example);
    const spreading = countLines(indirect) >= indirectLinesNeeded && draftFrom(shared, true);
    if (spreading && against(spreading, true).length === 0) return spreading;
    const direct = shared.filter(({ trait }) => !trait.indirect);
    const whole = draftFrom(direct, false);
    if (!whole) return [];
    const spared = against(whole, false);
    return spared.length === 0 ? whole : (narrowed({ ...whole, spared }) ?? []);
  });
}

/** Undefined unless enough marks agree. */
function draftFrom(shared: readonly { trait: Trait; example: Example }[], spreads: boolean): Proposal | undefined {
  const trait = widestOf(shared.map((claim) => claim.trait));
  const support = shared.map(({ example }) => example);
  if (!trait || countLines(support) < marksNeeded(trait)) return undefined;
  if (trait.kind === 'path' && !isInSeveralFiles(support)) return undefined;
  if (trait.via && new Set(shared.map(({ trait }) => trait.via)).size < namesNeeded(trait)) return undefined;
  const rule = draftRule(trait, { spreads });
  return rule && { trait, rule, support, spared: [] };
}

/** Traits with one key differ in what they let a rule spare. It may spare only what no mark is on. */
function widestOf(traits: readonly Trait[]): Trait | undefined {
  const base = traits.find(({ unused }) => !unused) ?? traits[0];
  const marked = (key: 'callback' | 'storing') => traits.some((trait) => trait[key]) && { [key]: true };
  return base && { ...base, ...marked('callback'), ...marked('storing') };
}

/** A module can hold functions that have nothing to do with each other, and a dispatcher can be given such topics. */
function namesNeeded(trait: Trait): number {
  return (trait.kind === 'source' && trait.name.endsWith('#')) || isWholeDispatcher(trait) ? 3 : 2;
}

/** Marks in one file speak of that file's code, and not of its folder. */
function isInSeveralFiles(support: readonly Example[]): boolean {
  const files = filesOf(support).length;
  return files >= 3 || (files === 2 && countLines(support) >= 4);
}

export function traitLike({ traits }: Example, trait: Trait): Trait | undefined {
  return traits.find((own) => keyOf(own) === keyOf(trait));
}

/** A rule for a receiver can leave out the methods that reviewers valued. */
function withoutCallees(proposal: Proposal): Proposal | undefined {
  const { trait, rule, support, spared } = proposal;
  const methodOf = ({ traits }: Example) =>
    traits.find(({ kind, name }) => kind === 'callee' && name.replace(/[\w$]+$/, '*') === trait.name)?.name ?? '';
  const except = [...new Set(spared.map(methodOf))].sort();
  if (trait.kind !== 'receiver' || except.includes('')) return undefined;
  return {
    ...proposal,
    rule: {
      ...rule,
      pattern: rule.pattern.map((pattern) => ({ ...pattern, except: [...except, ...(pattern.except ?? [])] })),
    },
    support: support.filter((example) => !except.includes(methodOf(example))),
  };
}

function withinFiles(proposal: Proposal): Proposal {
  const valuedFiles = filesOf(proposal.spared);
  const support = proposal.support.filter(({ mark }) => !valuedFiles.includes(mark.mutant.file));
  const isClear = countLines(support) >= clearMajority * proposal.spared.length;
  const paths = isClear ? valuedFiles.map((file) => `!${file}`) : filesOf(support);
  return { ...proposal, support, rule: { ...proposal.rule, paths } };
}

function filesOf(examples: readonly Example[]): string[] {
  return [...new Set(examples.map(({ mark }) => mark.mutant.file))].sort();
}
