// An observer tells whether a mutant would have given another value. It keeps the operands that the original expression
// computes anyway, and works out the mutant's value from them.
import { isFunction, type Node } from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import type { ParsedSource } from '../../syntax/parse.js';
import { type Cursor, cursorAt, ownNodes } from '../cursor.js';
import { takesPlainValue } from '../positions.js';
import { differs, HAS_PROBE, saw } from '../probe-calls.js';
import { staticShape } from '../static-code.js';
import type { Wrap } from '../wraps.js';

export interface Observation {
  readonly cursor: Cursor;
  /** Parts of the expression whose values are kept, each under its index. */
  readonly kept: readonly Node[];
  /** A variable that the expression overwrites, kept beforehand under the index -1. */
  readonly overwritten?: string;
  /**
   * JavaScript that is true only if the mutant would have done the same; to throw is to be unsure. It may use `w`, the
   * kept values; `get(i)`, which throws if part `i` gave no value; and `primitive(v)`, which throws if `v` is an object.
   */
  readonly same: string;
}

const GET = 'i=>{if(i in w)return w[i];throw 0}';
const PRIMITIVE = 'v=>{if(typeof v=="function"||typeof v=="object"&&v!==null)throw 0;return v}';

/** Nothing, if the expression cannot go inside a function or a part of it cannot be kept. */
export function observerWraps(parsed: ParsedSource, observation: Observation, site: number): Wrap[] | undefined {
  const { cursor, kept, overwritten, same } = observation;
  const wrappable = (part: Cursor): boolean => takesPlainValue(part) && !staticShape(parsed, part);
  if (ownNodes(cursor.node).some(suspends) || isFunction(cursor.node)) return undefined;
  if (!wrappable(cursor) || !kept.every((node) => wrappable(cursorAt(cursor, rangeOf(node))))) return undefined;

  const values = `__kept${site}`;
  // Functions are passed as arguments: tsx gives a named one a wrapper, which a serialised function lacks.
  const sameValueCode = `(w=>{try{return((get,primitive)=>${same})(${GET},${PRIMITIVE})}catch{}})(${values})`;
  // `0,` keeps TypeScript from tracing flow through the function, at a cost that multiplies with each `finally`.
  const open = `(0,(${values})=>{try{return(${overwritten ? `${values}[-1]=${overwritten},` : ''}`;
  const close = `)}finally{${HAS_PROBE}&&(${sameValueCode}?${saw(site, values)}:${differs(site)})}})({})`;
  return [
    { node: cursor.node, layer: 'observer', open: `(${open}`, close: `${close})` },
    ...kept.map((node, index): Wrap => ({ node, layer: 'capture', open: `(${values}[${index}]=`, close: ')' })),
  ];
}

function suspends({ type }: Node): boolean {
  return type === 'AwaitExpression' || type === 'YieldExpression';
}
