// While several workers run journeys against one server, a hit has to be credited to the worker whose request caused it.
// A header would be seen by the app. So a client notes in a file whom each of its connections serves, by its port.
import hooks = require('node:async_hooks');
import channels = require('node:diagnostics_channel');
import net = require('node:net');
import path = require('node:path');

import type { IncomingMessage, ServerResponse } from 'node:http';
import { channelFiles } from './events.cjs';
import type { Link } from './link.cjs';
import { openSync, readSync, writeSync } from './real-disk.cjs';
import { wrap } from './wrap.cjs';

/** Which workers the running code may be serving, the same array for the same ones. Undefined if it could be any. */
export type Callers = () => readonly number[] | undefined;

/** A tag has a bit for each worker. With none set, it could be any. */
const maxWorkers = 31;
/** The port at the other end, and the tag. */
const entryBytes = 8;

let ownWorker: number | undefined;
let servesOnlyOwn = (): boolean => false;
let startTagging = (): void => {};

/** For a worker's process: what it sends from now on is its own. */
export function tagRequestsAs(worker: number | undefined, isPrivate: () => boolean): void {
  servesOnlyOwn = isPrivate;
  ownWorker = worker !== undefined && worker < maxWorkers ? worker : undefined;
  if (ownWorker !== undefined) startTagging();
}

export function tagsRequests(): boolean {
  return ownWorker !== undefined;
}

export function watchRequests(link: Link): Callers {
  let file: number | undefined;
  const tags = (): number => (file ??= openSync(path.join(link.dir, channelFiles.tags), 'r+'));
  const open = new Set<{ readonly tag: number }>();
  const lists = new Map<number, number[]>();
  let current: hooks.AsyncLocalStorage<{ readonly tag: number }> | undefined;
  let openTag = 0;

  /** A pooled connection calls back in the context of whoever opened it, so every open request counts. */
  function recount(): void {
    const all = [...open].map(({ tag }) => tag);
    openTag = all.includes(0) ? 0 : all.reduce((a, b) => a | b, 0);
  }

  function servedTag(): number {
    const served = current?.getStore();
    // Work that outlives its request, such as a queue's, may be for anyone.
    return served && open.has(served) ? openTag : 0;
  }

  startTagging = () => {
    startTagging = () => {};
    // A server passes its callers on, as a proxy has to.
    tagConnections(tags, () => (open.size > 0 || ownWorker === undefined ? servedTag() : 1 << ownWorker));
  };

  channels.subscribe('http.server.request.start', (message) => {
    // Following a request marks every promise of the process, which a test that compares promises can see.
    if (servesOnlyOwn()) return;
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    const { remotePort = 0, localPort } = request.socket;
    const entry = new Int32Array(2);
    readSync(tags(), entry, 0, entryBytes, remotePort * entryBytes);
    const served = { tag: entry[0] === localPort ? (entry[1] as number) : 0 };
    if (!served.tag && !current) return;
    startTagging();
    open.add(served);
    recount();
    response.once('close', () => {
      open.delete(served);
      recount();
    });
    current ??= new hooks.AsyncLocalStorage();
    current.enterWith(served);
  });

  return () => {
    const tag = servedTag();
    if (tag === 0) return undefined;
    if (!lists.has(tag))
      lists.set(
        tag,
        [...Array(maxWorkers).keys()].filter((worker) => tag & (1 << worker)),
      );
    return lists.get(tag);
  };
}

/** The tag is noted before the bytes go, so the server finds it when they arrive. */
function tagConnections(tags: () => number, tagNow: () => number): void {
  const noted = new WeakMap<net.Socket, number>();
  wrap<net.Socket>(net.Socket.prototype, '_writeGeneric', (proceed, args, socket) => {
    const tag = tagNow();
    const isClient = !socket.connecting && !Reflect.get(socket, 'server');
    const { localPort, remotePort } = isClient && tag !== (noted.get(socket) ?? 0) ? socket : ({} as net.Socket);
    if (localPort && remotePort) {
      const note = (value: number): number =>
        writeSync(tags(), Int32Array.of(remotePort, value), 0, entryBytes, localPort * entryBytes);
      // The port may next be given to a client that notes nothing.
      if (!noted.has(socket)) socket.once('close', () => note(0));
      noted.set(socket, tag);
      note(tag);
    }
    return proceed(...args);
  });
}
