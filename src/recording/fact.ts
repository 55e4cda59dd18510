// A fact is one value that a journey could have seen. Recordings are compared fact by fact.

export interface Fact {
  /** Facts of one kind can stand in each other's place, as the items of a list do. */
  readonly kind: string;
  /** From its parent, or else from the top of its page, response or table. */
  readonly path: readonly string[];
  readonly value: string;
  readonly parent?: Fact;
}

export function fact(path: readonly string[], value: string, parent?: Fact): Fact {
  const own = path.map((name) => (/^\d+$/.test(name) ? '#' : name)).join(' ');
  return { kind: parent ? `${parent.kind} ${own}` : own, path, value, parent };
}
