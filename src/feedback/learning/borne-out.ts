// Holds a rule that reaches beyond the marked names to what it would really silence.
import { wordsOfName } from '../../syntax/code/syntax.js';
import { isBesideTheApp } from './path-traits.js';
import type { Proposal } from './proposals.js';
import type { RuleImpact } from './rule-impact.js';
import { isWholeDispatcher } from './topics.js';

const checksAccess = /owner|permission|authori[sz]|forbidden|isAdmin|\b40[13]\b/i;

/** `rivals` are all the proposals, and `chosen` those that have been admitted. */
export function isBorneOut(
  proposal: Proposal,
  { rivals, chosen }: Record<'rivals' | 'chosen', readonly Proposal[]>,
  impact: RuleImpact,
): boolean {
  const { kind } = proposal.trait;
  if (kind === 'path') return isMostlyMarked(proposal, impact) && !holdsAccessCheck(proposal, impact);
  if (kind === 'word' && takesLongerWord(proposal, impact)) return false;
  if (takesDecisionBesidePart(proposal, rivals, impact)) return false;
  const takesUnmarkedNames = kind === 'word' || kind === 'source' || isWholeDispatcher(proposal.trait);
  return !takesUnmarkedNames || isHalfKnown(proposal, chosen, impact);
}

/** All its marks are on one argument or option, and some call has a decision in another. */
function takesDecisionBesidePart(whole: Proposal, rivals: readonly Proposal[], impact: RuleImpact): boolean {
  const isPart = ({ trait }: Proposal): boolean => trait.kind === 'argument' || trait.kind === 'property';
  const explainsAll = ({ support }: Proposal): boolean => whole.support.every((example) => support.includes(example));
  const { decisions } = impact.effectOf(whole.rule);
  const sparesOne = ({ rule }: Proposal): boolean => [...decisions].some((id) => !impact.effectOf(rule).ids.has(id));
  return !isPart(whole) && rivals.some((part) => isPart(part) && explainsAll(part) && sparesOne(part));
}

/** A folder that checks who may do what holds a feature, unless its name says otherwise. */
function holdsAccessCheck({ trait, rule }: Proposal, impact: RuleImpact): boolean {
  return !isBesideTheApp(trait.name) && impact.effectOf(rule).lines.some(({ code }) => checksAccess.test(code));
}

/** A quarter of the files that a path would silence have a mark, and it leaves most of the app alone. */
function isMostlyMarked({ rule, support }: Proposal, impact: RuleImpact): boolean {
  const { lines } = impact.effectOf(rule);
  const [silenced, marked] = [lines.map(({ file }) => file), support.map(({ mark }) => mark.mutant.file)].map(
    (files) => new Set(files).size,
  ) as [number, number];
  return 4 * marked >= silenced && 2 * lines.length <= impact.mutants;
}

/** Half of the lines that it would silence have a mark, or are silenced already. */
function isHalfKnown({ rule, support }: Proposal, chosen: readonly Proposal[], impact: RuleImpact): boolean {
  const placesOf = (one: Proposal['rule']) => impact.effectOf(one).lines.map(({ file, line }) => `${file}:${line}`);
  const known = new Set([...support.map(({ line }) => line), ...chosen.flatMap((other) => placesOf(other.rule))]);
  const places = placesOf(rule);
  return 2 * places.filter((place) => known.has(place)).length >= places.length;
}

/** A rule cannot say where a word ends, so one for `audit` would take `auditor.approve()` too. */
function takesLongerWord({ rule, trait: { name } }: Proposal, impact: RuleImpact): boolean {
  const callees = impact.effectOf(rule).lines.flatMap(({ code }) => code.match(/[\w$.?]+(?=\()/g) ?? []);
  const words = callees.flatMap((callee) => wordsOfName(callee).split(/\W+/));
  return words.some((word) => word.includes(name) && word !== name && word !== `${name}s`);
}
