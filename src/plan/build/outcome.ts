// What the compiler makes of one file of one world.
import { ts } from './typescript.js';
import { COPY_PREFIX } from './worlds.js';

/** One error under several codes: the compiler suggests spellings only for the first ten in a program. */
const UNKNOWN_NAME: [number, ...number[]] = [
  2304, 2552, 2570, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868,
];

export interface Problem {
  readonly code: number;
  readonly start: number;
}

export function errorsIn(program: ts.Program, file: ts.SourceFile): Problem[] {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ code, start = 0 }) => ({ code: UNKNOWN_NAME.includes(code) ? UNKNOWN_NAME[0] : code, start }));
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
