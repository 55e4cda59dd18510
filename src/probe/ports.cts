// Moves a twin's fixed ports, unknown to the app, and reports the ports that it uses.
import events = require('node:events');
import net = require('node:net');
import path = require('node:path');

import { type ChannelEvent, isJourneyId } from './events.cjs';
import { connectArguments } from './hosts.cjs';
import type { Link } from './link.cjs';
import { isLoopback } from './store-address.cjs';
import { wrap } from './wrap.cjs';

interface Address {
  port?: number | string;
  host?: string;
  path?: string;
}

export { isLoopback };

export function watchPorts(link: Link, emitOnce: Link['emit']): void {
  // Wherever the slot's temp folder is reached from, its path has this in it.
  const runName = path.basename(link.settings.runDir);
  const moved = link.settings.ports;
  const asked = new Map(Object.entries(moved).map(([from, to]) => [to, Number(from)]));
  /** The ports on which this realm is listening now. */
  const held = new Set<number>();
  /** Those of them that were opened for the present file of journeys. Jest runs the next file in the same realm. */
  const heldForFile = new Set<number>();

  wrap(link, 'emit', (proceed, [given]) => {
    const event = given as ChannelEvent;
    if (event.kind === 'leave' && !isJourneyId(event.scope)) heldForFile.clear();
    return proceed(event);
  });

  wrap<net.Server>(net.Server.prototype, 'listen', (proceed, [first, ...rest], server) => {
    const options = typeof first === 'object' ? (first as Address | null) : undefined;
    const port = Number(options ? options.port : first);
    server.once('listening', () => {
      const { port: bound } = (server.address() ?? {}) as Address;
      if (typeof bound !== 'number') return;
      for (const ports of [held, heldForFile]) ports.add(bound);
      server.once('close', () => [held, heldForFile].map((ports) => ports.delete(bound)));
      // A port of the system's choosing is reported as its negative: it is the twin's own, and needs no moving.
      emitOnce({ kind: 'listen', port: port > 0 ? port : -bound });
    });
    server.once(events.errorMonitor as never, (error: NodeJS.ErrnoException) => {
      // A journey may well ask for a port that it holds itself, to see the app's error.
      if (error.code === 'EADDRINUSE' && port > 0 && !held.has(port)) link.emit({ kind: 'taken', port });
    });
    const actual = moved[port];
    if (actual === undefined) return first === undefined && rest.length === 0 ? proceed() : proceed(first, ...rest);
    return proceed(options ? { ...options, port: actual } : actual, ...rest);
  });

  wrap(net.Server.prototype, 'address', (proceed) => {
    const address = proceed() as Address | null;
    const port = asked.get(Number(address?.port));
    return port === undefined ? address : { ...address, port };
  });

  wrap<net.Socket>(net.Socket.prototype, 'connect', (proceed, args, socket) => {
    const { list, options } = connectArguments(args);
    const { host = 'localhost', path: socketFile } = options;
    const port = Number(options.port);
    const local = !socketFile && isLoopback(host);
    const what = socketFile || `${host}:${port}`;
    if (local && moved[port]) list[0] = { ...options, port: moved[port] };
    socket.once(events.errorMonitor as never, ({ code }: NodeJS.ErrnoException) => {
      if (local && code === 'ECONNREFUSED') emitOnce({ kind: 'refused', port });
    });
    // A file that calls its own server shares nothing with any other.
    if (local) socket.once('connect', () => heldForFile.has(port) || emitOnce({ kind: 'connect', port }));
    else if (!what.includes(runName)) socket.once('connect', () => emitOnce({ kind: 'outside', what }));
    return proceed(...args);
  });
}
