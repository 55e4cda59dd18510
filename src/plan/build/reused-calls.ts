// Spares a copy of a file the generic calls that the compiler has worked out in the plain file. Inferring their type
// arguments is most of the cost of code that uses a library with large types, and the compiler caches it only by node.
//
// The compiler files what it knows of a node under the node's `id`, so a call that is given the id of another has that
// one's type. Whether the two have the same inputs shows only after the check, which is done again if they have not.
import { groupBy } from '../../base/collections.js';
import { memoise } from '../../base/memo.js';
import type { Range } from '../../syntax/operator.js';
import { type ClosedCall, closedCallsIn, inputsOf } from './closed-calls.js';
import { errorsIn, isIn, type Problem } from './outcome.js';
import { ts } from './typescript.js';
import type { Copies, Variant, Variants } from './variants.js';

/** After this many checks of one variant, the next reuses nothing. */
const MAX_TRIES = 3;
/** An input whose type the file itself declares differs in every copy, so a call that keeps failing is given up. */
const FIRST_CREDIT = 2;

/** A call of the plain file that has no error. */
interface KnownCall extends ClosedCall {
  readonly types: readonly ts.Type[];
  /** Goes up with each reuse that was right, and down with each that was wrong. */
  credit: number;
}

interface Reuse {
  readonly call: ClosedCall;
  readonly known: KnownCall;
}

/** The calls of a plain file. One waits until the compiler has come to it. */
interface PlainCalls {
  readonly waiting: Set<ClosedCall>;
  readonly known: KnownCall[];
}

const callsOf = memoise((plain: ts.SourceFile): PlainCalls => {
  // JavaScript has types in its comments, and a directive hides a call's errors.
  const isClear = /\.[mc]?tsx?$/.test(plain.fileName) && !/@ts-(ignore|expect-error)/.test(plain.text);
  return { waiting: new Set(isClear ? closedCallsIn(plain) : []), known: [] };
});

/** The part of a file whose calls are worth knowing. Without `ranges`, it is all of it. */
export interface Original {
  readonly path: string;
  readonly source: string;
  readonly ranges?: readonly Range[];
}

/**
 * Adds the variant, which holds a copy of each of the `originals`, and gives what `check` says of it. A check that finds
 * out late which part of a file it needs tells `reuseIn`.
 */
export function checkReusingCalls<Result>(
  variants: Variants,
  variant: Variant,
  originals: readonly Original[],
  check: (mutated: Copies, reuseIn: (path: string, ranges?: readonly Range[]) => void) => Result,
): Result {
  const { program } = variants;
  const byPath = new Map(originals.map((original) => [original.path, original]));
  const plainOf = ({ path, source }: Original): ts.SourceFile => variants.plainFile(path, source);
  const refused = new Set<KnownCall>();
  for (let tries = 0; ; tries++) {
    const used = new Set<Reuse>();
    const share = (path: string, copy: ts.SourceFile): void => {
      const original = tries < MAX_TRIES && byPath.get(path);
      for (const reuse of original ? reusesIn(copy, callsOf(plainOf(original))?.known ?? []) : [])
        if (reuse.known.credit > 0 && !refused.has(reuse.known)) shareId(reuse, used);
    };
    const mutated = variants.add(variant, share);
    const reuseIn = (path: string, ranges?: readonly Range[]): void => {
      const original = byPath.get(path);
      if (original && learnCalls(program, plainOf(original), ranges)) share(path, mutated.of(path));
    };
    // A check that ends at its first error has no use for the calls of the files after it.
    const of = (path: string): ts.SourceFile => {
      reuseIn(path, byPath.get(path)?.ranges);
      return mutated.of(path);
    };
    const result = check({ paths: mutated.paths, of }, reuseIn);
    const wrong = wrongAmong(program, used);
    if (wrong.length === 0) {
      for (const { known } of used) known.credit++;
      return result;
    }
    for (const { known } of wrong) {
      known.credit--;
      refused.add(known);
    }
  }
}

/** A node gets its id when the compiler first looks at it. */
const idOf = (node: ts.Node): number | undefined => (node as { id?: number }).id || undefined;

/** Does nothing to a call that has an id already, its own or a shared one. */
function shareId(reuse: Reuse, used: Set<Reuse>): void {
  const present = Object.getOwnPropertyDescriptor(reuse.call.node, 'id');
  if (present?.get || present?.value) return;
  const get = (): number | undefined => {
    used.add(reuse);
    return idOf(reuse.known.node);
  };
  Object.defineProperty(reuse.call.node, 'id', { get });
}

/** Says whether there were any new ones. */
function learnCalls(program: ts.Program, plain: ts.SourceFile, ranges?: readonly Range[]): boolean {
  const calls = callsOf(plain) as PlainCalls;
  if (calls.waiting.size > 0) errorsIn(program, plain, ranges);
  const checker = program.getTypeChecker();
  const fresh = [...calls.waiting].flatMap((call): KnownCall[] => {
    if (!idOf(call.node)) return [];
    calls.waiting.delete(call);
    const inputs = inputsOf(call);
    if (!inputs || !isWorthReusing(checker.getResolvedSignature(call.node))) return [];
    return [{ ...call, types: inputs.map((input) => checker.getTypeAtLocation(input)), credit: FIRST_CREDIT }];
  });
  const errors = fresh.length > 0 ? errorsIn(program, plain, []) : [];
  calls.known.push(...fresh.filter((call) => !hasError(call, errors)));
  return fresh.length > 0;
}

/** What a test such as `isList(value)` narrows is filed under its id too, and a copy must not write there. */
function isWorthReusing(signature: ts.Signature | undefined): boolean {
  return Boolean(signature?.declaration?.typeParameters && !(signature.getReturnType().flags & ts.TypeFlags.Boolean));
}

/** Of several known calls with one text, the nearest is the likeliest to have the same inputs. */
function reusesIn(copy: ts.SourceFile, knownCalls: readonly KnownCall[]): Reuse[] {
  const byText = groupBy(knownCalls, ({ text }) => text);
  return (byText.size > 0 ? closedCallsIn(copy) : []).flatMap((call) => {
    const distanceTo = ({ node }: KnownCall): number => Math.abs(node.pos - call.node.pos);
    const known = byText.get(call.text)?.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
    return known ? [{ call, known }] : [];
  });
}

function wrongAmong(program: ts.Program, used: ReadonlySet<Reuse>): Reuse[] {
  const checker = program.getTypeChecker();
  const changed = new Set<Reuse>();
  // Asking for a type can add to `used`. It also brings out an input's own errors, such as a use before any assignment.
  for (const reuse of used) {
    const { call, known } = reuse;
    if (!inputsOf(call)?.every((input, index) => checker.getTypeAtLocation(input) === known.types[index]))
      changed.add(reuse);
  }
  return [...groupBy([...used], ({ call }) => call.node.getSourceFile())].flatMap(([file, reuses]) => {
    const errors = errorsIn(program, file, []);
    return reuses.filter((reuse) => changed.has(reuse) || hasError(reuse.call, errors));
  });
}

function hasError({ node }: ClosedCall, errors: readonly Problem[]): boolean {
  const range: Range = [node.pos, node.end];
  return errors.some((error) => isIn(range, error));
}
