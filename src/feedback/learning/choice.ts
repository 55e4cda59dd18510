// Chooses among proposals the narrowest rules that explain the marks. docs/learning.md states the order.
import { isTiedToResolvedName, keyOf, marksNeeded, type Trait, traitKinds } from '../../marks/trait.js';
import { countLines, type Example } from './evidence.js';
import { isBesideTheApp } from './path-traits.js';
import { type Proposal, traitLike } from './proposals.js';

export interface Judge {
  /** How many candidates the rule takes in the whole app. */
  reach(proposal: Proposal): number;
  /** Whether the rule may join those that are chosen already. */
  admits(proposal: Proposal, chosen: readonly Proposal[]): boolean;
}

const isNarrow = ({ kind, via }: Trait): boolean => kind !== 'path' && !via;

/** Each round has only the marks that the earlier ones left unexplained. A proposal needs one that the round accepts. */
const rounds: readonly ((proposal: Proposal, example: Example) => boolean)[] = [
  ({ trait }) => trait.kind === 'path' && isBesideTheApp(trait.name),
  ({ trait }, example) => isNarrow(trait) && isTiedToResolvedName(trait) && !traitLike(example, trait)?.distant,
  ({ trait }, example) => isNarrow(trait) && !isTiedToResolvedName(trait) && !traitLike(example, trait)?.distant,
  ({ trait }) => isNarrow(trait),
  ({ trait }) => trait.kind !== 'path',
  () => true,
];

export function choose(proposals: readonly Proposal[], judge: Judge): Proposal[] {
  const waiting = new Set(proposals.toSorted((a, b) => (keyOf(a.trait) < keyOf(b.trait) ? -1 : 1)));
  let chosen: Proposal[] = [];

  function best(accepts: (typeof rounds)[number]): Proposal | undefined {
    const explained = new Set(chosen.flatMap(({ support }) => support));
    const scored = [...waiting].flatMap((proposal) => {
      const open = proposal.support.filter((one) => !explained.has(one));
      if (!open.some((one) => accepts(proposal, one))) return [];
      const lines = countLines(open);
      // Marks that other rules explain still show that a whole folder or family is noise.
      const needed = proposal.trait.kind === 'path' ? 2 : proposal.trait.via ? 1 : marksNeeded(proposal.trait);
      return lines >= needed ? [{ proposal, key: [-lines, ...breadthOf(proposal, judge)] }] : [];
    });
    return scored.sort((a, b) => a.key.map((part, index) => part - (b.key[index] ?? 0)).find(Boolean) ?? 0)[0]
      ?.proposal;
  }

  for (const accepts of rounds) {
    for (let next = best(accepts); next; next = best(accepts)) {
      waiting.delete(next);
      // A wide rule leaves out some calls that a narrow one takes, so it replaces none.
      const covered = new Set(next.trait.via ? [] : next.support);
      const stillNeeded = chosen.filter(({ support }) => !support.every((example) => covered.has(example)));
      if (judge.admits(next, stillNeeded)) chosen = [...stillNeeded, next];
    }
  }
  return chosen.sort((a, b) => (a.rule.id < b.rule.id ? -1 : 1));
}

/** A spelling may mean other things elsewhere, so among spellings the measured reach counts before the kind. */
function breadthOf(proposal: Proposal, judge: Judge): number[] {
  const { trait, spared } = proposal;
  const [kind, reach] = [traitKinds.indexOf(trait.kind), judge.reach(proposal)];
  const isFallback = trait.kind === 'shape' && !trait.of;
  return [spared.length, Number(isFallback), ...(isTiedToResolvedName(trait) ? [kind, reach] : [reach, kind])];
}
