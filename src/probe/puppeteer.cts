// Puts the probe into every page of a Chromium that Puppeteer launches. It talks to the browser over a pipe of its
// own, so it works whichever version and build of Puppeteer is loaded, and by whichever module system.
import childProcess = require('node:child_process');

import type { Socket } from 'node:net';
import { outsideHostOf, usesProxy, withResolverRules } from './browser-hosts.cjs';
import type { ChannelEvent } from './events.cjs';
import { reportPageHost } from './hosts.cjs';
import type { Link } from './link.cjs';
import { pageProbeScript } from './page-probe.cjs';
import { wrap } from './wrap.cjs';

interface Message {
  readonly method?: string;
  readonly params: {
    readonly sessionId: string;
    readonly name: string;
    readonly payload: string;
    readonly requestId: string;
    readonly url?: string;
    readonly request?: { readonly url: string };
  };
}

const { parse, stringify } = JSON;
const binding = '__waylayTell';
const textBinding = '__waylaySend';
const autoAttach = {
  autoAttach: true,
  waitForDebuggerOnStart: true,
  flatten: true,
  filter: [{ type: 'page' }, { type: 'iframe' }],
};

export function watchPuppeteer(link: Link): void {
  wrap<childProcess.ChildProcess>(childProcess.ChildProcess.prototype, 'spawn', (proceed, [given], child) => {
    const options = given as { args: string[]; stdio?: unknown };
    const has = (flag: string): boolean => options.args.some((arg) => String(arg).startsWith(flag));
    if (!has('--remote-debugging-') || !new Error().stack?.includes('puppeteer')) return proceed(options);

    // A proxy would take pages past the rules that block hosts.
    const direct = link.currentSettings().reachable && usesProxy(options.args) ? ['--no-proxy-server'] : [];
    options.args = withResolverRules([...options.args, ...direct], link, true);
    link.emit({ kind: 'browser' });
    // With `pipe: true` the one pipe is taken, and pages report as any realm without a probe does.
    if (!has('--user-data-dir') || has('--remote-debugging-pipe') || !Array.isArray(options.stdio))
      return proceed(options);
    options.args.push('--remote-debugging-pipe');
    options.stdio = [...options.stdio.slice(0, 3), 'pipe', 'pipe'];
    const result = proceed(options);
    if (child.pid !== undefined) probePages(child.stdio[3] as Socket, child.stdio[4] as Socket, link);
    return result;
  });
}

function probePages(toBrowser: Socket, fromBrowser: Socket, link: Link): void {
  let id = 0;
  function send(method: string, params: object, sessionId?: string): void {
    toBrowser.write(`${stringify({ id: ++id, method, params, sessionId })}\0`);
  }

  function probe(sessionId: string): void {
    const adapter = `globalThis.${binding} = (event) => globalThis.${textBinding}(JSON.stringify(event));`;
    const source = adapter + pageProbeScript(link.read().site, binding);
    send('Runtime.enable', {}, sessionId);
    send('Page.enable', {}, sessionId);
    send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }, sessionId);
    send('Runtime.addBinding', { name: textBinding }, sessionId);
    send('Page.addScriptToEvaluateOnNewDocument', { source }, sessionId);
    send('Target.setAutoAttach', autoAttach, sessionId);
    send('Runtime.runIfWaitingForDebugger', {}, sessionId);
  }

  function onMessage({ method, params }: Message): void {
    if (method === 'Fetch.requestPaused' || method === 'Network.webSocketCreated') {
      const host = outsideHostOf(params.request?.url ?? params.url ?? '');
      if (host) reportPageHost(link, host);
    }
    if (method === 'Fetch.requestPaused') send('Fetch.continueRequest', { requestId: params.requestId });
    if (method === 'Target.attachedToTarget') probe(params.sessionId);
    if (method !== 'Runtime.bindingCalled' || params.name !== textBinding) return;
    const event: ChannelEvent = parse(params.payload);
    link.emit(event);
    // A page may stay open from one journey to the next, so it keeps state as long as the runner does.
    if (event.kind === 'hit') link.emit({ ...event, realm: 'runner' });
  }

  let partial = '';
  fromBrowser.setEncoding('utf8').on('data', (text: string) => {
    const messages = (partial + text).split('\0');
    partial = messages.pop() ?? '';
    for (const message of messages) onMessage(parse(message));
  });
  for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {}).unref();
  // The browser's own interceptor comes after those of its pages, so it sees only the requests that no mock took. Each waits
  // for its report, whereas a page's network events can be lost when the browser closes.
  send('Fetch.enable', {});
  send('Target.setAutoAttach', autoAttach);
}
