// The addresses within a page. People bookmark them, so they must not change.

/** A mutant's card or, if it has none, its line under Files. */
export function mutantAnchor(id: string): string {
  return `mutant-${id}`;
}

/** A mutant's line under Files. */
export function lineAnchor(id: string): string {
  return `line-${id}`;
}

export function journeyAnchor(id: string): string {
  return `journey-${id}`;
}
