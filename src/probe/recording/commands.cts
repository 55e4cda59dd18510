// Records the output and the exit status of the commands that a journey runs.
import childProcess = require('node:child_process');

import type { Readable } from 'node:stream';
import { wrap } from '../wrap.cjs';
import { maxTextLength } from './events.cjs';
import { type RecordedJourney, recordedJourney } from './journey.cjs';

type Ended = Partial<childProcess.SpawnSyncReturns<string | Buffer>>;

const browserOrCompiler = /--remote-debugging-|-juggler-pipe|--inspector-pipe|ffmpeg|esbuild\S* --service/;

export function recordCommands(): void {
  wrap<childProcess.ChildProcess>(childProcess.ChildProcess.prototype, 'spawn', (proceed, args, child) => {
    const journey = recordedJourney();
    const words = (args[0] as { args: string[] }).args;
    const command = journey && commandOf(words[1] === '-c' ? words.slice(2) : words);
    if (!command || browserOrCompiler.test(command)) return proceed(...args);
    journey.act(command);
    const result = proceed(...args);
    const [stdout, stderr] = [listenTo(child.stdout), listenTo(child.stderr)];
    // One that the journey ends, such as a server, has a log and no answer.
    child.once('close', (status, signal) => {
      if (!child.killed) report(journey, command, { stdout: stdout(), stderr: stderr(), status, signal });
    });
    return result;
  });

  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    wrap(childProcess, name, (proceed, args) => {
      const journey = recordedJourney();
      if (!journey) return proceed(...args);
      const command = commandOf([args[0], ...(Array.isArray(args[1]) ? args[1] : [])]);
      journey.act(command);
      try {
        const result = proceed(...args);
        report(journey, command, name === 'spawnSync' ? (result as Ended) : { stdout: result as string, status: 0 });
        return result;
      } catch (error) {
        report(journey, command, Object(error));
        throw error;
      }
    });
  }
}

function commandOf(words: readonly unknown[]): string {
  return words.join(' ').replaceAll(process.execPath, 'node');
}

/** A `data` listener would start the flow, and the journey could miss what came before its own. */
function listenTo(stream: Readable | null): () => Buffer {
  const chunks: Buffer[] = [];
  let bytes = 0;
  if (stream) {
    wrap(stream, 'push', (proceed, args) => {
      const [chunk] = args;
      if (Buffer.isBuffer(chunk) && bytes < maxTextLength) {
        chunks.push(chunk);
        bytes += chunk.length;
      }
      return proceed(...args);
    });
  }
  return () => Buffer.concat(chunks);
}

function report(journey: RecordedJourney, command: string, { stdout, stderr, status, signal }: Ended): void {
  const text = (output: Ended['stdout']): string => String(output?.slice(0, maxTextLength) ?? '');
  const exit = status ?? signal ?? 'not started';
  journey.emit({ what: 'output', output: { command, stdout: text(stdout), stderr: text(stderr), exit } });
}
