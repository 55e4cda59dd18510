// Finds, in the stack of a call, the line of the journey itself: not that of a page object, a helper or a fixture.
import url = require('node:url');

/** The runner has taught this class its source maps. */
let errorClass: ErrorConstructor = Error;

/** For a runner that gives journeys a context of their own. */
export function readStacksWith(ownError: ErrorConstructor): void {
  errorClass = ownError;
}

/** `file` is absolute. Undefined if it has no part in the present call. */
export function callingLine(file: string): number | undefined {
  const { stackTraceLimit } = errorClass;
  errorClass.stackTraceLimit = 60;
  const { stack } = new errorClass();
  errorClass.stackTraceLimit = stackTraceLimit;
  return lineIn(String(stack), file);
}

/**
 * The outermost line of the file, so that a helper in the same file is passed over. The search ends where a library
 * has called back into the file, since the lines within a `test.step` are the journey's own.
 */
export function lineIn(stack: string, file: string): number | undefined {
  const names = [file, url.pathToFileURL(file).href];
  let found: number | undefined;
  for (const [, name = '', line] of stack.matchAll(/^\s+at (?:async )?(?:.*? \()?(.+?)(?:\?.*)?:(\d+):\d+\)?$/gm)) {
    if (names.includes(name)) found = Number(line);
    else if (found && name.includes('/node_modules/')) break;
  }
  return found;
}
