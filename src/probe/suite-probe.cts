// The probe of the journeys' own code, for an audit. Its switches are apart from the app's, so one of each can be on.
import net = require('node:net');
import path = require('node:path');

import type { ServerResponse } from 'node:http';
import { type ChannelEvent, isJourneyId } from './events.cjs';
import type { Link } from './link.cjs';
import { existsSync, readFileSync } from './real-disk.cjs';
import { blankSite, forcedMessage, switchesFile } from './suite-terms.cjs';
import { wrap } from './wrap.cjs';

/** Which of the suite's sites are on. */
export interface SuiteSwitches {
  /** The site for each journey, by its id. */
  readonly byJourney: Readonly<Record<string, number>>;
  /** The site for a process that is not running a journey, or cannot tell which: a server, or a journey's child. */
  readonly elsewhere?: number;
}

/** What an instrumented journey finds at `__waylay.suite`. */
export interface SuiteProbe {
  /** Records a hit, and says whether the site is on. */
  (site: number): boolean;
  /** Lets an assertion finish, and then fails. One in an event listener cannot be awaited, so its rejection is left unhandled. */
  fail(outcome: unknown, inListener?: boolean): unknown;
}

// Taken now, before an app or a test can replace them with fakes.
const { parse } = JSON;
const { env } = process;

/** Undefined outside an audit. */
export function createSuiteProbe(link: Link): SuiteProbe | undefined {
  const file = path.join(link.dir, switchesFile);
  if (!existsSync(file)) return undefined;
  const reported = new Set<number>();
  const unawaited = new WeakSet<object>();
  let switches: SuiteSwitches = { byJourney: {} };
  let epoch: number | undefined;
  let journey: string | undefined;

  wrap(link, 'emit', (proceed, [given]) => {
    const event = given as ChannelEvent;
    if (event.kind === 'enter' && isJourneyId(event.scope)) journey = event.scope;
    if (event.kind === 'leave' && event.scope === journey) journey = undefined;
    return proceed(event);
  });

  function isOn(site: number): boolean {
    const now = link.read().epoch;
    if (now !== epoch) {
      epoch = now;
      switches = parse(readFileSync(file, 'utf8'));
      reported.clear();
    }
    return site === (journey ? switches.byJourney[journey] : switches.elsewhere);
  }

  function probe(site: number): boolean {
    // A server that is written among the journeys, such as a mock of an API, is no part of them.
    if (!journey && site !== blankSite && env.WAYLAY_REALM !== 'runner') return false;
    const on = isOn(site);
    if (!reported.has(site)) link.emit({ kind: 'hit', site, realm: journey ? 'suite' : 'suite-hook' });
    reported.add(site);
    return on;
  }

  probe.fail = (outcome: unknown, inListener = false): unknown => {
    const error = new Error(forcedMessage);
    if (journey && !inListener) unawaited.add(error);
    if (typeof (outcome as PromiseLike<unknown> | undefined)?.then !== 'function') throw error;
    return Promise.resolve(outcome).then(() => Promise.reject(error));
  };

  // A rejection that nobody awaits reaches the runner only if it wins a race with the end of the journey.
  wrap(process, 'emit', (proceed, args) =>
    args[0] === 'unhandledRejection' && unawaited.has(args[1] as object) ? true : proceed(...args),
  );
  answerBlank(() => isOn(blankSite) && probe(blankSite));
  return probe;
}

/** HTTP, HTTPS and HTTP/2 servers all hand over their requests here. */
function answerBlank(isBlank: () => boolean): void {
  wrap(net.Server.prototype, 'emit', (proceed, args) => {
    const [event, request, response] = args as [string, NodeJS.ReadableStream, ServerResponse & net.Socket];
    if ((event !== 'request' && event !== 'upgrade') || !isBlank()) return proceed(...args);
    if (event === 'upgrade') return Boolean(response.destroy());
    request.resume();
    response.writeHead(200, { 'content-type': 'text/html', 'content-length': 0, 'cache-control': 'no-store' }).end();
    return true;
  });
}
