// What the compiler makes of one file of one variant.

import { overlaps } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import { COPY_PREFIX } from './program-variants.js';
import { nodeAt, ts } from './typescript.js';

/** One error under several codes: the compiler suggests spellings only for the first ten in a program. */
const UNKNOWN_NAME: [number, ...number[]] = [
  2304, 2552, 2570, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868,
];

export interface Problem {
  readonly code: number;
  readonly start: number;
}

const UNUSED_NAME = new Set([6133, 6138, 6192, 6196, 6198, 6199, 6205]);

/** With `ranges`, only the top-level statements and class members that hold them are checked. */
export function errorsIn(program: ts.Program, file: ts.SourceFile, ranges?: readonly Range[]): Problem[] {
  const holds = (node: ts.Node): boolean => !!ranges?.some((range) => overlaps(range, [node.pos, node.end]));
  const needsWholeClass = (node: ts.ClassDeclaration): boolean =>
    node.members.filter(holds).some((member) => !ts.isMethodDeclaration(member));
  const parts =
    ranges &&
    file.statements.filter(holds).flatMap((node): ts.Node[] => {
      const members = ts.isClassDeclaration(node) && !needsWholeClass(node) ? node.members.filter(holds) : [];
      return members.length > 0 ? members : [node];
    });
  // The last argument is the one with which an editor checks only what is on the screen.
  const semantic: ts.Diagnostic[] = Reflect.apply(program.getSemanticDiagnostics, program, [file, undefined, parts]);
  return [...program.getSyntacticDiagnostics(file), ...semantic]
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ code, start = 0 }) => ({ code: UNKNOWN_NAME.includes(code) ? UNKNOWN_NAME[0] : code, start }));
}

export function isAboutUnusedName({ code }: Problem): boolean {
  return UNUSED_NAME.has(code);
}

/** The type of the name that is declared at `offset`, written out in full. */
export function typeTextAt(program: ts.Program, file: ts.SourceFile, offset: number): string {
  const checker = program.getTypeChecker();
  const type = checker.getTypeAtLocation(nodeAt(file, [offset, offset + 1]));
  return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation).replace(COPY_PREFIX, '');
}

/** The file's declarations: all that an importer can see of it. */
export function signatureOf(program: ts.Program, file: ts.SourceFile): string {
  let signature = '';
  const keep: ts.WriteFileCallback = (_name, text) => {
    signature = text.replace(COPY_PREFIX, '');
  };
  // The last argument is the one with which `tsc --incremental` gets declarations even of a file that has errors in them.
  Reflect.apply(program.emit, program, [file, keep, undefined, true, undefined, true]);
  return signature;
}
