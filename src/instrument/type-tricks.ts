// Spellings that run as nothing, but hide code from the type checker: in TypeScript, or as JSDoc for `checkJs`.

export interface TypeTricks {
  /** A call that returns, though the checker believes that it cannot, and so ignores the path that makes it. */
  readonly deadEnd: string;
  /** Brackets that give an expression the type `never`, which vanishes from any union. */
  readonly never: readonly [open: string, close: string];
  /** A function that returns true, and narrows its argument to `never`. */
  readonly narrowAway: string;
}

const TYPESCRIPT: TypeTricks = {
  deadEnd: '((f:()=>never)=>{f()})(()=>{})',
  never: ['((', ') as never)'],
  narrowAway: '((v:unknown):v is never=>!0)',
};

const JSDOC: TypeTricks = {
  deadEnd: '((/** @type {()=>never} */f)=>{f()})(()=>{})',
  never: ['(/** @type {never} */(', '))'],
  narrowAway: '(/** @returns {v is never} */(v)=>!0)',
};

export const typeTricks = ({ typescript }: { typescript: boolean }): TypeTricks => (typescript ? TYPESCRIPT : JSDOC);
