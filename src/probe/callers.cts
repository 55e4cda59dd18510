// Says who called a wrapped function.

const { captureStackTrace } = Error;

/** The files of the frames on the stack, innermost first, without the probe's own. */
export function callingFiles(): string[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const trace = { stack: '' };
  // It is read as text, since that is all that V8 gives while another stack is being prepared, as by a source map reader.
  const asText = (_: Error, frames: NodeJS.CallSite[]): string => frames.map((frame) => `  at ${frame}`).join('\n');
  Object.assign(Error, { prepareStackTrace: asText, stackTraceLimit: 20 });
  try {
    captureStackTrace(trace);
    const files = [...trace.stack.matchAll(/^ +at (?:.*? \(|async )?((?:file:|node:|\/).*):\d+:\d+\)?$/gm)].map(
      ([, file = '']) => decodeURI(file.replace(/^file:\/\/|%(?![\dA-F]{2})/g, '')),
    );
    return files.filter((file) => !file.startsWith(`${__dirname}/`));
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}
