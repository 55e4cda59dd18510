// Records the requests that reach the twin's servers, and the responses as they leave.
import channels = require('node:diagnostics_channel');
import http = require('node:http');
import threads = require('node:worker_threads');

import type { Link } from '../link.cjs';
import type { Callers } from '../request-tags.cjs';
import { wrap } from '../wrap.cjs';
import { recordMode } from './control.cjs';
import { maxTextLength } from './events.cjs';

interface Exchange {
  readonly exchange: string;
  readonly chunks: Buffer[];
  bytes: number;
}

/** Any other destination is a script, a style, an image or the like. */
const recordedDestination = /^(?:empty|document|iframe|frame)$/;

export function recordResponses(link: Link, callers: Callers): void {
  /** Null for one that is not recorded, or has ended. */
  const exchanges = new WeakMap<object, Exchange | null>();
  let count = 0;

  function begin(request: http.IncomingMessage, response: http.ServerResponse): void {
    const { method = 'GET', url: address = '/', headers = {} } = request;
    exchanges.set(response, null);
    if (!recordMode() || !recordedDestination.test(String(headers['sec-fetch-dest'] ?? 'empty'))) return;
    const exchange = `${process.pid} ${threads.threadId} ${count++}`;
    exchanges.set(response, { exchange, chunks: [], bytes: 0 });
    link.emit({ kind: 'recording', what: 'request', exchange, method, address, workers: callers() });
  }

  function note(response: http.ServerResponse, [chunk, encoding]: unknown[], isLast: boolean): void {
    // A request that a library injects, as Fastify's does, has come through no server.
    if (!exchanges.has(response) && response.req) begin(response.req, response);
    const open = exchanges.get(response);
    if (!open) return;
    const head = String(Reflect.get(response, '_header') ?? '');
    // How much of a stream of events a journey gets is a matter of timing.
    const isStream = open.bytes === 0 && /^content-type: text\/event-stream/im.test(head);
    if (!isStream) keep(open, chunk, encoding);
    if (!isLast && !isStream) return;
    exchanges.set(response, null);
    const body = Buffer.concat(open.chunks).toString('base64');
    link.emit({ kind: 'recording', what: 'response', exchange: open.exchange, head, body });
  }

  channels.subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: http.IncomingMessage; response: http.ServerResponse };
    begin(request, response);
  });
  for (const name of ['write', 'end']) {
    wrap<object>(http.OutgoingMessage.prototype, name, (proceed, args, message) => {
      const result = proceed(...args);
      if (message instanceof http.ServerResponse) note(message, args, name === 'end');
      return result;
    });
  }
}

/** A buffer is copied, since the app may use it again. */
function keep(open: Exchange, chunk: unknown, encoding: unknown): void {
  const room = maxTextLength - open.bytes;
  const charset = typeof encoding === 'string' && Buffer.isEncoding(encoding) ? encoding : 'utf8';
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk.slice(0, 2 * room), charset) : chunk;
  if (room === 0 || !ArrayBuffer.isView(bytes)) return;
  const kept = Buffer.from(new Uint8Array(bytes.buffer, bytes.byteOffset, Math.min(room, bytes.byteLength)));
  open.chunks.push(kept);
  open.bytes += kept.length;
}
