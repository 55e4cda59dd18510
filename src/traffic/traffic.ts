// Reads traffic files into counts by route. Nothing else of them is kept: no address, query or visitor.
import { resolve } from 'node:path';
import { WaylayError } from '../base/errors.js';
import { lineEnd, parseLogLine, readAccessLog } from './access-log.js';
import { findTrafficFiles, type TrafficFile } from './files.js';
import { type Counts, RouteCounts } from './route-counts.js';
import { type LeftOut, Tally } from './tally.js';
import { peek, streamText } from './text-stream.js';

export interface Traffic {
  readonly files: readonly TrafficFile[];
  readonly routes: ReadonlyMap<string, Readonly<Counts>>;
  /** Numbers of requests. */
  readonly leftOut: Readonly<LeftOut>;
  /** There were too many routes to count each, so one with no count may still have had a few views. */
  readonly isPruned: boolean;
  readonly warnings: readonly string[];
}

/** The format is told from this many characters. */
const headLength = 256 * 1024;

/** `names` are files, folders or globs, from `dir`. */
export async function readTraffic(dir: string, names: readonly string[], signal?: AbortSignal): Promise<Traffic> {
  const files = findTrafficFiles(dir, names);
  const counts = new RouteCounts();
  const tally = new Tally(counts);
  for (const { path } of files) {
    const reading = new AbortController();
    try {
      const text = streamText(resolve(dir, path), signal ? AbortSignal.any([signal, reading.signal]) : reading.signal);
      await readFile(path, text, tally);
    } catch (error) {
      signal?.throwIfAborted();
      throw explained(path, error);
    } finally {
      reading.abort();
    }
  }
  const routes = counts.byRoute();
  if (routes.size === 0)
    throw new WaylayError(
      `There is no view in ${files.map(({ path }) => path).join(', ')}, once assets, robots and failed requests are left out.`,
      'Give a log or an export from a time when the app was in use.',
    );
  return { files, routes, leftOut: tally.leftOut, isPruned: counts.isPruned, warnings: tally.warnings };
}

async function readFile(name: string, stream: AsyncIterable<string>, tally: Tally): Promise<void> {
  const [chunks, text] = await peek(stream, headLength);
  const head = chunks.join('');
  // A log that was just rotated is empty.
  if (head.trim() === '') return;
  if (head.startsWith('PK\x03\x04'))
    throw new WaylayError(`${name} is a zip archive or a workbook.`, 'Unpack it, or save its table of pages as CSV.');
  const lines = head.split(lineEnd).filter((line) => !line.startsWith('#'));
  if (lines.some(parseLogLine)) return readAccessLog(name, text, tally);
  if (/^\s*(?:\[\s*)?\{/.test(head))
    throw new WaylayError(`${name} is JSON, but not one object to a line.`, 'Convert it, as with `jq -c`.');
  const { readTable } = await import('./table.js');
  return readTable(name, head, text, tally);
}

function explained(name: string, error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code?.startsWith('Z_'))
    return new WaylayError(`${name} is gzipped, but cut short or damaged.`, 'Copy or download it again.');
  return syscall ? new WaylayError(`${name} cannot be read (${code}).`, 'Check that you may read it.') : error;
}
