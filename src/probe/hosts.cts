// Keeps a Node process from remote data stores and, once a mutant has been on, from hosts that no clean run reached.
import dgram = require('node:dgram');
import net = require('node:net');

import { callingFiles } from './callers.cjs';
import type { Link } from './link.cjs';
import { isAllowed, isLoopback, isRemote, looksLikeStore, type RemoteStore, refusedSuffix } from './store-address.cjs';
import { wrap } from './wrap.cjs';

const proxyRequest = /^(?:CONNECT |[A-Z]+ https?:\/\/)(\[[^\]]+\]|[\w.-]+)(?::(\d+))?[ /?]/;

// Taken now, since test runners replace it.
const { exit } = process;

/** The process ends, since all that it could do next is to try again. The slot says why. */
export function refuseStore(link: Link, store: RemoteStore): never {
  link.emit({ kind: 'remote-store', ...store });
  return exit.call(process, 1);
}

/** The same as `admitHost`, for a page. A store is refused, but the process that drives the browser lives on. */
export function reportPageHost(link: Link, host: string): void {
  const { allowHosts, reachable } = link.currentSettings();
  if (reachable || !looksLikeStore(host) || !isRemote(host, allowHosts)) admitHost(link, host);
  else link.emit({ kind: 'remote-store', host: host.replace(refusedSuffix, '') });
}

/** Reports a host that the twin asks for, and says whether it may be reached. */
function admitHost(link: Link, given: string): boolean {
  const host = given.toLowerCase().replace(/^\[|\]$/g, '');
  if (isLoopback(host)) return true;
  const { allowHosts, reachable } = link.currentSettings();
  const admitted = !reachable || reachable.includes(host) || isAllowed(host, allowHosts);
  link.emit({ kind: admitted ? 'host' : 'blocked', host: host.replace(refusedSuffix, '') });
  return admitted;
}

function blockedError(host: string): Error {
  const message = `waylay blocked a connection to ${host}, which the suite does not reach with no mutant on`;
  return Object.assign(new Error(message), { code: 'EHOSTUNREACH' });
}

export function watchHosts(link: Link): void {
  function admit(host: string, port: number): boolean {
    if (isLoopback(host)) return true;
    const { allowHosts, reachable } = link.currentSettings();
    const isStore = !reachable && looksLikeStore(host, port, callingFiles().join()) && isRemote(host, allowHosts);
    return isStore ? refuseStore(link, { host: host.replace(refusedSuffix, '') }) : admitHost(link, host);
  }

  wrap<net.Socket>(net.Socket.prototype, 'connect', (proceed, args) => {
    const { list, options } = connectArguments(args);
    const { host = 'localhost', port } = options;
    if (options.path || admit(host, Number(port))) return proceed(...args);
    // A failed lookup is the one way in which every client expects a connection to fail. Only a name is looked up.
    const lookup = (_name: string, _options: object, done: (error: Error) => void): void =>
      process.nextTick(done, blockedError(host));
    list[0] = { ...options, host: `host${refusedSuffix}`, lookup };
    return proceed(...args);
  });

  // A request through a proxy names its host in its first line, and the socket goes to the proxy.
  wrap<net.Socket>(net.Socket.prototype, 'write', (proceed, args, socket) => {
    const isFirst = typeof args[0] === 'string' && socket.bytesWritten === 0;
    const [, host, port = 80] = (isFirst && proxyRequest.exec((args[0] as string).slice(0, 400))) || [];
    if (host && !admit(host, Number(port))) socket.destroy(blockedError(host));
    return proceed(...args);
  });

  for (const name of ['send', 'connect']) {
    wrap<dgram.Socket>(dgram.Socket.prototype, name, (proceed, args, socket) => {
      const host = args.slice(1).find((arg) => typeof arg === 'string' && !/^\d*$/.test(arg)) as string | undefined;
      if (!host || admitHost(link, host)) return proceed(...args);
      const done = args.find((arg) => typeof arg === 'function') ?? ((error: Error) => socket.emit('error', error));
      return process.nextTick(done as (error: Error) => void, blockedError(host));
    });
  }
}

export interface ConnectOptions {
  readonly port?: number | string;
  readonly host?: string;
  readonly path?: string;
}

/** Reads each form of `socket.connect`. Options that are put in `list[0]` take the place of the given address. */
export function connectArguments(args: unknown[]): { list: unknown[]; options: ConnectOptions } {
  // `net.connect` hands over its arguments already gathered in an array.
  const list = Array.isArray(args[0]) ? args[0] : args;
  const [first, second] = list;
  if (typeof first === 'object' && first) return { list, options: { ...first, host: first.host || undefined } };
  if (typeof first === 'string' && Number.isNaN(Number(first))) return { list, options: { path: first } };
  // A callback is found as the last argument, so the host may stay where it is.
  return { list, options: { port: first, host: (typeof second === 'string' && second) || undefined } };
}
