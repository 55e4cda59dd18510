// Code that does nothing at run time, but hides other code from the type checker. It is written in TypeScript, or as
// JSDoc for `checkJs`.

export interface CheckerSyntax {
  /** A call that returns, though the checker believes that it cannot, and so ignores the path that makes it. */
  readonly neverReturns: string;
  /** Brackets that give an expression the type `never`, which vanishes from any union. */
  readonly never: readonly [open: string, close: string];
  /** A function that returns true, and narrows its argument to `never`. */
  readonly narrowAway: string;
}

const TYPESCRIPT: CheckerSyntax = {
  neverReturns: '((f:()=>never)=>{f()})(()=>{})',
  never: ['((', ') as never)'],
  narrowAway: '((v:unknown):v is never=>!0)',
};

const JSDOC: CheckerSyntax = {
  neverReturns: '((/** @type {()=>never} */f)=>{f()})(()=>{})',
  never: ['(/** @type {never} */(', '))'],
  narrowAway: '(/** @returns {v is never} */(v)=>!0)',
};

export const checkerSyntax = ({ typescript }: { typescript: boolean }): CheckerSyntax =>
  typescript ? TYPESCRIPT : JSDOC;
