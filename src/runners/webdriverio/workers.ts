// Watches the workers that WebdriverIO's launcher starts: where their browsers go, and why one has failed.
import { stripVTControlCharacters } from 'node:util';
import { withResolverRules } from '../../probe/browser-hosts.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { lastLines } from '../../twin/server.js';
import { link } from '../hosted/mailbox.cjs';
import type { Problem } from '../hosted/protocol.cjs';
import type { Capability, Worker } from './launcher.cjs';

interface Seen {
  /** It has loaded its specs, and has no session yet. */
  awaitsBrowser?: boolean;
  error?: Problem;
  status?: number;
  output: string;
}

const tailLength = 8000;

export class Workers {
  #last: Seen = { output: '' };

  constructor(runner: object) {
    wrap(runner, 'run', async (proceed, args) => {
      followMovedPorts((args[0] as { caps: Capability }).caps);
      const worker = (await proceed(...args)) as Worker;
      this.#watch(worker);
      return worker;
    });
  }

  lastProblem(): Problem {
    const { awaitsBrowser, error, status } = this.#last;
    const output = stripVTControlCharacters(this.#last.output);
    const cause = awaitsBrowser ? 'Failed to launch the browser' : `The worker ended with status ${status}`;
    return error ?? { message: `${cause}.\n${lastLines(output)}`.trim(), stack: output };
  }

  #watch(worker: Worker): void {
    const seen: Seen = { output: '' };
    this.#last = seen;
    for (const stream of [worker.childProcess?.stdout, worker.childProcess?.stderr]) {
      stream?.on('data', (text) => {
        seen.output = `${seen.output}${text}`.slice(-tailLength);
      });
    }
    worker.on('message', ({ name, content }) => {
      if (name === 'testFrameworkInit' || name === 'sessionStarted') seen.awaitsBrowser = name !== 'sessionStarted';
      if (name === 'error') seen.error = content;
    });
    worker.on('exit', ({ exitCode }) => {
      seen.status = exitCode;
    });
  }
}

/** The driver starts the browser, so the rules go in the capability. Which hosts its pages reach is not seen, so none is blocked. */
function followMovedPorts(given: Capability): void {
  const capability = given.alwaysMatch ?? given;
  if (!/^chrom/i.test(capability.browserName ?? '')) {
    link.emit({ kind: 'fixed-ports', what: capability.browserName ?? "WebdriverIO's browser" });
    return;
  }
  const options = capability['goog:chromeOptions'];
  // The driver takes a flag with or without its dashes.
  const args = (options?.args ?? []).map((arg) => arg.replace(/^(?=host-resolver-rules)/, '--'));
  capability['goog:chromeOptions'] = { ...options, args: withResolverRules(args, link, false) };
  link.emit({ kind: 'browser' });
}
