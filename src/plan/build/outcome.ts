// What the compiler makes of one file of one variant.

import { contains } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { isElement, partsHolding } from './parts.js';
import { ts } from './typescript.js';
import { COPY_PREFIX } from './variants.js';

/** One error under several codes: the compiler suggests spellings only for the first ten in a program. */
const UNKNOWN_NAME: [number, ...number[]] = [
  2304, 2552, 2570, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868,
];

export interface Problem {
  readonly code: number;
  readonly start: number;
}

const UNUSED_NAME = new Set([6133, 6138, 6192, 6196, 6198, 6199, 6205]);

/** A missing `tslib` or JSX runtime is reported once in a file, wherever the check happens to start. No mutant causes it. */
const MISSING_RUNTIME = new Set([2343, 2354, 2807, 2875]);

const checked = new WeakSet<ts.Node>();
const signatures = new WeakMap<ts.SourceFile, string>();

/** With `ranges`, only the code that holds them is checked, and the errors of earlier checks of the file come too. */
export function errorsIn(program: ts.Program, file: ts.SourceFile, ranges?: readonly Range[]): Problem[] {
  const parts = ranges && partsHolding(file.statements, ranges).filter((part) => !checked.has(part));
  for (const part of parts ?? []) {
    checked.add(part);
    // Asking for an element's type puts it on the list of what the next check of its file has to do.
    if (isElement(part)) program.getTypeChecker().getTypeAtLocation(part);
  }
  // The last argument is the one with which an editor checks only what is on the screen.
  const semantic: ts.Diagnostic[] = Reflect.apply(program.getSemanticDiagnostics, program, [file, undefined, parts]);
  return [...program.getSyntacticDiagnostics(file), ...semantic]
    .filter(({ category, code }) => category === ts.DiagnosticCategory.Error && !MISSING_RUNTIME.has(code))
    .map(({ code, start = 0 }) => ({ code: UNKNOWN_NAME.includes(code) ? UNKNOWN_NAME[0] : code, start }));
}

export function isIn(range: Range, { start }: Problem): boolean {
  return contains(range, [start, start + 1]);
}

export function isAboutUnusedName({ code }: Problem): boolean {
  return UNUSED_NAME.has(code);
}

/** Each copy of a file has types of its own, so two types that are not one are compared as text. */
export function haveSameType(program: ts.Program, a: ts.Node, b: ts.Node): boolean {
  const checker = program.getTypeChecker();
  const [first, second] = [checker.getTypeAtLocation(a), checker.getTypeAtLocation(b)];
  const textOf = (type: ts.Type): string =>
    checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation).replace(COPY_PREFIX, '');
  return first === second || textOf(first) === textOf(second);
}

/** The file's declarations: all that an importer can see of it. */
export function signatureOf(program: ts.Program, file: ts.SourceFile): string {
  const keep: ts.WriteFileCallback = (_name, text) => signatures.set(file, text.replace(COPY_PREFIX, ''));
  // The last argument is the one with which `tsc --incremental` gets declarations even of a file that has errors in them.
  if (!signatures.has(file)) Reflect.apply(program.emit, program, [file, keep, undefined, true, undefined, true]);
  return signatures.get(file) ?? '';
}
