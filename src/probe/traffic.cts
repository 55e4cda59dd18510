// Reports the pages that journeys go through and the requests that they make, as servers, clients and browsers see them.
import channels = require('node:diagnostics_channel');

import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Link } from './link.cjs';
import { onEachContext } from './playwright-library.cjs';
import { isLoopback } from './ports.cjs';

/** Requests to the channel or to a browser's debugging port, and a browser's own for an icon. */
const internalRequest = /^\/(?:[0-9a-f]{32}$|devtools\/|json\/(?:version|list)|favicon\.ico)/;
const maxLength = 300;

export function watchTraffic(link: Link): void {
  function emit(kind: 'page' | 'request', path = '', method = 'GET'): void {
    const what = kind === 'page' ? path : `${method} ${path}`;
    if (!internalRequest.test(path)) link.emit({ kind, what: what.slice(0, maxLength) });
  }

  function emitIfLocal(kind: 'page' | 'request', address: string, method?: string): void {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (url && isLoopback(url.hostname)) emit(kind, url.pathname + url.search + url.hash, method);
  }

  channels.subscribe('http.server.request.start', (message) => {
    const { headers, method, url } = (message as { request: IncomingMessage }).request;
    // Any other destination is a script, a style, an image or the like.
    const destination = String(headers['sec-fetch-dest'] ?? 'empty');
    if (headers.upgrade || !/^(?:empty|document|iframe)$/.test(destination)) return;
    emit(destination !== 'empty' && method === 'GET' ? 'page' : 'request', url, method);
  });

  // The rest is for servers that are not Node's, and for pages that change without a request.
  channels.subscribe('http.client.request.start', (message) => {
    const { host, path, method } = (message as { request: ClientRequest }).request;
    emitIfLocal('request', `http://${host}${path}`, method);
  });
  channels.subscribe('undici:request:create', (message) => {
    const { origin, path, method } = (message as { request: Record<string, string> }).request;
    emitIfLocal('request', `${origin}${path}`, method);
  });
  onEachContext(async (context) => {
    context.on('page', (page) => page.on('framenavigated', (frame) => emitIfLocal('page', frame.url())));
    context.on('request', (request) => {
      const isData = /^(?:fetch|xhr|eventsource)$/.test(request.resourceType()) || request.method() !== 'GET';
      if (isData) emitIfLocal('request', request.url(), request.method());
    });
  });
}
