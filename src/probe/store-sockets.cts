// Leads a Node process's connections to a database server to the slot's proxy, wherever their address came from.
import net = require('node:net');

import { callingFiles } from './callers.cjs';
import { type ConnectOptions, connectArguments } from './hosts.cjs';
import type { Link } from './link.cjs';
import { isLoopback } from './store-address.cjs';
import {
  proxyPortFor,
  proxySocket,
  type Route,
  type RouteSettings,
  realPort,
  routeAt,
  routesOf,
  type ServerKind,
} from './store-routes.cjs';
import { wrap } from './wrap.cjs';

/** `greeting` matches the first bytes that a client sends, read as Latin-1 with each zero byte as `_`. */
const signs: readonly { kind: ServerKind; address: RegExp; driver: RegExp; greeting: RegExp }[] = [
  {
    kind: 'postgres',
    address: /^5432$|\/\.s\.PGSQL\.\d+$/,
    driver: /\/node_modules\/(?:pg|postgres)\//,
    greeting: /^___.{2}\xd2.\/$|^__.{2}_._.(?:[^_]+_[^_]*_)*user_/s,
  },
  {
    kind: 'redis',
    address: /^6379$/,
    driver: /\/node_modules\/(?:io(?:redis|valkey)|redis|@redis\/client)\//,
    greeting: /^\*\d+\r\n\$\d+\r\n[a-z]+\r\n/i,
  },
  { kind: 'mysql', address: /^3306$/, driver: /\/node_modules\/(?:mysql2?|mariadb)\//, greeting: /^.._..{9}_{19}\w/s },
  {
    kind: 'mongodb',
    address: /^27017$/,
    driver: /\/node_modules\/mongodb\//,
    greeting: /^.._{2}.{4}_{4}[\xd4\xdd].__/s,
  },
];

export function kindOfGreeting(bytes: unknown): ServerKind | undefined {
  const start = bytes instanceof Uint8Array ? Buffer.from(bytes.subarray(0, 400)).toString('latin1') : String(bytes);
  return signs.find(({ greeting }) => greeting.test(start.replaceAll('_', '-').replaceAll('\0', '_')))?.kind;
}

/** A port that was led to the proxy holds only for the host that it was given with. */
function addressMeant({ host = 'localhost', port, path }: ConnectOptions, { data }: RouteSettings): Route {
  if (path?.startsWith(data.dir)) return { host: path, port: 0 };
  if (path) return { host: path.replace(/(?<=\.s\.PGSQL\.)\d+$/, (end) => `${realPort(data, Number(end))}`), port: 0 };
  const isForProxy = data.ports.includes(Number(port)) && isLoopback(host) && routeAt(data, Number(port))?.port;
  return { host, port: isForProxy ? Number(port) : realPort(data, Number(port)) };
}

export function watchStoreSockets(link: Link): void {
  /** Sockets that showed no sign of a store, until their first bytes have been seen. */
  const unknown = new WeakMap<net.Socket, Route>();
  const settingsNow = (): RouteSettings => link.currentSettings() as RouteSettings;

  function kindAt(host: string, port: number, { data }: RouteSettings): ServerKind | undefined {
    const known = routesOf(data).find((one) => one.kind && one.host === host && one.port === port);
    // Only the innermost caller counts: a driver may call back into the app, which may connect to anything.
    const caller = callingFiles().find((file) => !file.startsWith('node:')) ?? '';
    return (known ?? signs.find(({ address, driver }) => address.test(String(port || host)) || driver.test(caller)))
      ?.kind;
  }

  wrap<net.Socket>(net.Socket.prototype, 'connect', (proceed, args, socket) => {
    const { list, options } = connectArguments(args);
    const settings = settingsNow();
    const { host, port } = addressMeant(options, settings);
    if (port && port !== Number(options.port)) list[0] = { ...options, port };
    const kind = kindAt(host, port, settings);
    const proxyPort = kind && proxyPortFor(settings, { kind, host, port });
    if (proxyPort && options.path) list[0] = { ...options, path: proxySocket(settings.data, proxyPort) };
    else if (proxyPort || (settings.data.ports.includes(port) && isLoopback(host)))
      list[0] = { ...options, host: '127.0.0.1', family: 4, port: proxyPort ?? port };
    else if (!kind) unknown.set(socket, { host, port });
    return proceed(...args);
  });

  // A driver that is bundled into the app, with an unusual port, is known only by what it says. That is never sent.
  wrap<net.Socket>(net.Socket.prototype, 'write', (proceed, args, socket) => {
    const address = unknown.get(socket);
    if (!address) return proceed(...args);
    unknown.delete(socket);
    const kind = kindOfGreeting(args[0]);
    if (kind && proxyPortFor(settingsNow(), { kind, ...address })) {
      link.emit({ kind: 'store-not-ready' });
      socket.destroy(Object.assign(new Error('waylay has found a data store here, and will try again'), reset));
    }
    return proceed(...args);
  });
}

const reset = { code: 'ECONNRESET' };
