// A small set of journeys that keeps every kill. The smallest is too hard to find, so it is greedy and then pruned.

export interface Member<Kill> {
  readonly ms: number;
  readonly kills: ReadonlySet<Kill>;
}

/** In the order of `members`. Among equals it takes the faster, and then the earlier. */
export function smallestCover<Kill, M extends Member<Kill>>(members: readonly M[]): M[] {
  const open = new Set(members.flatMap(({ kills }) => [...kills]));
  const chosen = new Set<M>();
  while (open.size > 0) {
    const gains = members.map((member) => ({
      member,
      gain: [...member.kills].filter((kill) => open.has(kill)).length,
    }));
    const { member } = gains.reduce((best, next) =>
      next.gain > best.gain || (next.gain === best.gain && next.member.ms < best.member.ms) ? next : best,
    );
    chosen.add(member);
    for (const kill of member.kills) open.delete(kill);
  }
  for (const member of [...chosen].sort((a, b) => b.ms - a.ms)) {
    const others = [...chosen].filter((other) => other !== member);
    if ([...member.kills].every((kill) => others.some(({ kills }) => kills.has(kill)))) chosen.delete(member);
  }
  return members.filter((member) => chosen.has(member));
}
