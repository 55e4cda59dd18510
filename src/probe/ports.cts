// Moves a twin's fixed ports, unknown to the app, and reports the ports that it uses.
import events = require('node:events');
import net = require('node:net');

import type { Link } from './link.cjs';
import { wrap } from './wrap.cjs';

interface Address {
  port?: number | string;
  host?: string;
  path?: string;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/i.test(host);
}

export function watchPorts(link: Link, tellOnce: Link['tell']): void {
  const moved = link.settings.ports;
  const asked = new Map(Object.entries(moved).map(([from, to]) => [to, Number(from)]));
  /** The ports on which this realm is listening now. */
  const held = new Set<number>();

  wrap<net.Server>(net.Server.prototype, 'listen', (proceed, [first, ...rest], server) => {
    const options = typeof first === 'object' ? (first as Address | null) : undefined;
    const port = Number(options ? options.port : first);
    server.once('listening', () => {
      const { port: bound } = (server.address() ?? {}) as Address;
      if (typeof bound !== 'number') return;
      held.add(bound);
      server.once('close', () => held.delete(bound));
      // A port of the system's choosing is told as its negative: it is the twin's own, and needs no moving.
      tellOnce({ kind: 'listen', port: port > 0 ? port : -bound });
    });
    server.once(events.errorMonitor as never, (error: NodeJS.ErrnoException) => {
      // A journey may well ask for a port that it holds itself, to see the app's error.
      if (error.code === 'EADDRINUSE' && port > 0 && !held.has(port)) link.tell({ kind: 'taken', port });
    });
    const standIn = moved[port];
    if (standIn === undefined) return first === undefined && rest.length === 0 ? proceed() : proceed(first, ...rest);
    return proceed(options ? { ...options, port: standIn } : standIn, ...rest);
  });

  wrap(net.Server.prototype, 'address', (proceed) => {
    const address = proceed() as Address | null;
    const port = asked.get(Number(address?.port));
    return port === undefined ? address : { ...address, port };
  });

  wrap<net.Socket>(net.Socket.prototype, 'connect', (proceed, args, socket) => {
    // `net.connect` hands over its arguments already gathered in an array.
    const list = Array.isArray(args[0]) ? args[0] : args;
    const options = typeof list[0] === 'object' ? (list[0] as Address) : undefined;
    const port = Number(options ? options.port : list[0]);
    const host = (options ? options.host : typeof list[1] === 'string' && list[1]) || 'localhost';
    const local = port > 0 && isLoopback(host);
    const what = port > 0 ? `${host}:${port}` : String(options?.path ?? list[0]);
    if (local && moved[port]) list[0] = options ? { ...options, port: moved[port] } : moved[port];
    socket.once(events.errorMonitor as never, ({ code }: NodeJS.ErrnoException) => {
      if (local && code === 'ECONNREFUSED') tellOnce({ kind: 'refused', port });
    });
    if (local) socket.once('connect', () => tellOnce({ kind: 'connect', port }));
    else if (!/tsx-\d+/.test(what)) socket.once('connect', () => tellOnce({ kind: 'outside', what }));
    return proceed(...args);
  });
}
